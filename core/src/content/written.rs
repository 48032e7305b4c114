//! An entry as it stands in its file, before it is amended and before it inherits.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{ContentError, ContentFile, decoding, findings::Findings, source::Location};

pub(super) struct Written<'a> {
    pub location: Arc<Location>,
    pub table: DeTable<'a>,
    /// Whether it has `amend = true`.
    pub amends: bool,
}

impl<'a> Written<'a> {
    /// Every `[[kind]]` of a file.
    pub fn all(source: &'a ContentFile, kind: &str, findings: &Findings) -> Vec<Written<'a>> {
        let mut entries = Vec::new();
        for (key, value) in decoding::parse(source, findings).unwrap_or_default() {
            match value.into_inner() {
                DeValue::Array(array) if key.get_ref() == kind => {
                    entries.extend(array.into_iter().filter_map(|value| Written::read(source, value, findings)));
                }
                _ => {
                    findings.fault(|| source.error(key.span(), format!("this file holds only `[[{kind}]]` entries")));
                    findings.note_unreadable(&source.text);
                }
            }
        }
        entries
    }

    fn read(source: &ContentFile, value: Spanned<DeValue<'a>>, findings: &Findings) -> Option<Written<'a>> {
        let span = value.span();
        let DeValue::Table(table) = value.into_inner() else {
            findings.fault(|| source.error(span, "expected a table"));
            return None;
        };
        let mut entry = Written { location: Arc::new(Location::of(source, span, &table)), table, amends: false };
        entry.table.remove("comment");
        entry.amends = entry.take("amend", findings).unwrap_or(false);
        Some(entry)
    }

    /// Takes out a key that is for the loader.
    pub fn take<T: DeserializeOwned>(&mut self, key: &str, findings: &Findings) -> Option<T> {
        let value = T::deserialize(ValueDeserializer::from(self.table.remove(key)?));
        value.map_err(|error| findings.fault(|| self.location.source.toml_error(&error))).ok()
    }

    /// Decodes it laid over those tables, and takes its wrong keys out.
    pub fn decode<T: DeserializeOwned>(&mut self, beneath: &[&DeTable<'a>], findings: &Findings) -> Option<T> {
        decoding::decode(&self.location.source, &self.location.span, beneath, &mut self.table, findings)
    }

    pub fn blame(&self, word: &str, cause: impl AsRef<str>) -> ContentError {
        self.location.source.error(self.location.find(word).unwrap_or(self.location.span.clone()), cause)
    }
}

/// Decodes an entry and then each of its amendments, so that a wrong value is reported in the file that holds it.
pub(super) fn decode_amended<'a, T: DeserializeOwned>(
    layers: &mut [Written<'a>],
    inherited: &[&DeTable<'a>],
    findings: &Findings,
) -> Option<T> {
    let mut value = None;
    for count in 0..layers.len() {
        let (earlier, later) = layers.split_at_mut(count);
        let mut beneath = inherited.to_vec();
        beneath.extend(earlier.iter().map(|layer| &layer.table));
        value = Some(later[0].decode(&beneath, findings)?);
    }
    value
}
