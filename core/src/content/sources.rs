//! A shard's files, and what has been found wrong with them.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::{ContentError, ContentFile, ContentResult, decoding, findings::Findings};

/// Files by their path in the shard, such as `templates/data/taming.toml`.
#[derive(Clone, Debug, Default)]
pub struct ContentFiles {
    files: BTreeMap<String, ContentFile>,
    /// The first file of each path that has had another.
    replaced: BTreeMap<String, ContentFile>,
    inserted: usize,
    pub(super) findings: Findings,
}

impl ContentFiles {
    /// Replaces any file of that path: this is all that an overlay is.
    pub fn insert(&mut self, path: &str, mut source: ContentFile) {
        self.inserted += 1;
        source.order = self.inserted;
        if let Some(earlier) = self.files.insert(path.to_owned(), source) {
            self.replaced.entry(path.to_owned()).or_insert(earlier);
        }
    }

    pub fn get(&self, path: &str) -> Option<&ContentFile> {
        self.files.get(path)
    }

    pub fn under<'a>(&'a self, prefix: &str, ending: &str) -> impl Iterator<Item = (&'a str, &'a ContentFile)> {
        let wanted = move |path: &str| path.starts_with(prefix) && path.to_lowercase().ends_with(ending);
        self.files.iter().map(|(path, source)| (path.as_str(), source)).filter(move |(path, _)| wanted(path))
    }

    /// Notes a fault, which keeps the content from being used.
    pub fn fault(&self, fault: ContentError) {
        self.findings.fault(|| fault);
    }

    /// Notes something that has no effect. The server runs with it, and `liegeward check` fails.
    pub fn warn(&self, warning: ContentError) {
        self.findings.warn(|| warning);
    }

    /// The value, or else nothing, with the fault noted.
    pub fn note<T>(&self, result: ContentResult<T>) -> Option<T> {
        result.map_err(|fault| self.fault(fault)).ok()
    }

    /// A whole file as one value, less its wrong keys.
    pub(super) fn decode<T: DeserializeOwned>(&self, source: &ContentFile) -> Option<T> {
        let mut table = decoding::parse(source, &self.findings)?;
        decoding::decode(source, &(0..0), &[], &mut table, &self.findings)
    }

    /// Whether any script has this text.
    pub(super) fn scripts_mention(&self, text: &str) -> bool {
        self.under("scripts/", ".lua").any(|(_, script)| script.text.contains(text))
    }

    pub(super) fn only(&self, prefix: &str, ending: &str) -> ContentFiles {
        let files = self.under(prefix, ending).map(|(path, source)| (path.to_owned(), source.clone()));
        ContentFiles { files: files.collect(), ..ContentFiles::default() }
    }

    /// The built-in files that an overlay has replaced. Their faults do not count.
    pub(super) fn replaced(&self) -> ContentFiles {
        ContentFiles { files: self.replaced.clone(), ..ContentFiles::default() }
    }

    /// Warns of each template that has not been parsed. Maps are not, on another terrain.
    pub(super) fn warn_of_unread(&self) {
        for (path, source) in self.under("templates/", ".toml") {
            if !source.is_read() && !path.starts_with("templates/maps/") {
                let rule = "its folder and, in `data`, the start of its name must be those of a built-in file";
                self.warn(source.error(0..0, format!("nothing reads this file: {rule}")));
            }
        }
    }

    /// Leaves out the templates in any folder of that name.
    pub(super) fn without_folder(&self, name: &str) -> ContentFiles {
        let mut kept = ContentFiles { findings: self.findings.detached(), ..self.clone() };
        kept.files.retain(|path, _| !is_in_folder(path, name));
        kept
    }
}

pub(super) fn is_in_folder(path: &str, name: &str) -> bool {
    path.starts_with("templates/") && path.split('/').any(|folder| folder == name)
}
