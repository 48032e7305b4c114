//! Turns TOML tables into values, and finds every key that is wrong instead of only the first.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{ContentFile, findings::Findings};
use crate::model::words;

/// Past this many wrong keys, a table is given up.
const MAX_WRONG_KEYS: usize = 50;

/// A file's top table, unless its syntax is wrong.
pub(super) fn parse<'a>(source: &'a ContentFile, findings: &Findings) -> Option<DeTable<'a>> {
    match DeTable::parse(source.read()) {
        Ok(document) => Some(document.into_inner()),
        Err(error) => {
            findings.fault(|| source.toml_error(&error));
            findings.note_unreadable(&source.text);
            None
        }
    }
}

/// Decodes `own` laid over the tables `beneath`, which are sound. Each wrong key is reported and taken out of `own`.
pub(super) fn decode<'a, T: DeserializeOwned>(
    source: &ContentFile,
    span: &Range<usize>,
    beneath: &[&DeTable<'a>],
    own: &mut DeTable<'a>,
    findings: &Findings,
) -> Option<T> {
    let mut removed: Vec<String> = Vec::new();
    while removed.len() < MAX_WRONG_KEYS {
        let mut table = merged(beneath);
        lay_over(&mut table, own);
        let error = match whole(table, span) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let missing = error.message().strip_prefix("missing field `").map(|key| key.trim_end_matches('`'));
        if missing.is_none_or(|key| words::nearest(key, removed.iter().map(String::as_str)).is_none()) {
            findings.fault(|| source.toml_error(&error));
        }
        let at = error.span().filter(|at| at != span)?;
        removed.push(remove_at(own, at.start)?);
    }
    None
}

/// Stops at the first fault.
pub(super) fn whole<T: DeserializeOwned>(table: DeTable, span: &Range<usize>) -> Result<T, toml::de::Error> {
    T::deserialize(ValueDeserializer::from(Spanned::new(span.clone(), DeValue::Table(table))))
}

/// Each is laid over those before it.
pub(super) fn merged<'a>(tables: &[&DeTable<'a>]) -> DeTable<'a> {
    let mut merged = DeTable::new();
    for table in tables {
        lay_over(&mut merged, table);
    }
    merged
}

/// Tables merge key by key, and all else is replaced.
fn lay_over<'a>(lower: &mut DeTable<'a>, upper: &DeTable<'a>) {
    for (key, value) in upper {
        match (lower.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut), value.get_ref()) {
            (Some(DeValue::Table(lower)), DeValue::Table(upper)) => lay_over(lower, upper),
            _ => drop(lower.insert(key.clone(), value.clone())),
        }
    }
}

/// Takes out the innermost key, or table of a list, that is written at that offset. Returns the key.
fn remove_at(table: &mut DeTable, at: usize) -> Option<String> {
    let mut holder = None;
    for (key, value) in table.iter_mut() {
        if key.span().contains(&at) || value.span().contains(&at) {
            holder = Some(key.get_ref().to_string());
        }
        match value.get_mut() {
            DeValue::Table(inner) => {
                if let Some(removed) = remove_at(inner, at) {
                    return Some(removed);
                }
            }
            DeValue::Array(array) => {
                for element in array.iter_mut() {
                    if let DeValue::Table(inner) = element.get_mut()
                        && let Some(removed) = remove_at(inner, at)
                    {
                        return Some(removed);
                    }
                }
                let is_wrong = |it: &Spanned<DeValue>| it.get_ref().is_table() && it.span().contains(&at);
                if array.iter().any(is_wrong) {
                    *array = array.iter().filter(|&it| !is_wrong(it)).cloned().collect();
                    return Some(key.get_ref().to_string());
                }
            }
            _ => {}
        }
    }
    let key = holder?;
    table.remove(key.as_str());
    Some(key)
}
