//! The text of a shard's files.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use serde::de::DeserializeOwned;

use super::{ContentError, ContentResult};

#[derive(Clone, Debug)]
pub struct Source {
    /// Where a reader finds the file.
    pub origin: Arc<str>,
    pub text: Arc<str>,
    is_read: Arc<AtomicBool>,
}

impl Source {
    pub fn new(origin: &str, text: &str) -> Source {
        Source { origin: origin.into(), text: text.trim_start_matches('\u{FEFF}').into(), is_read: Arc::default() }
    }

    /// The text, for parsing. A template that nothing parses is warned of.
    pub(super) fn read(&self) -> &str {
        self.is_read.store(true, Ordering::Relaxed);
        &self.text
    }

    pub fn error(&self, span: Range<usize>, cause: impl AsRef<str>) -> ContentError {
        ContentError::at(&self.origin, &self.text, span, cause.as_ref())
    }

    pub(super) fn toml_error(&self, error: &toml::de::Error) -> ContentError {
        self.error(error.span().unwrap_or_default(), error.message())
    }

    /// The whole file as one value.
    pub fn parse<T: DeserializeOwned>(&self) -> ContentResult<T> {
        toml::from_str(self.read()).map_err(|error| self.toml_error(&error))
    }

    /// Points at the first place where the file has this word.
    pub fn blame(&self, word: &str, cause: impl AsRef<str>) -> ContentError {
        self.blame_from(0, word, cause)
    }

    pub(super) fn blame_from(&self, start: usize, word: &str, cause: impl AsRef<str>) -> ContentError {
        let rest = &self.text[start..];
        let found = rest.find(&format!("\"{word}\"")).map(|quote| quote + 1).or_else(|| rest.find(word));
        self.error(found.map_or(start..start, |at| start + at..start + at + word.len()), cause)
    }
}

/// Files by their path in the shard, such as `templates/data/taming.toml`.
#[derive(Clone, Debug, Default)]
pub struct Sources(BTreeMap<String, Source>);

impl Sources {
    /// Replaces any file of that path: this is all that an overlay is.
    pub fn insert(&mut self, path: &str, source: Source) {
        self.0.insert(path.to_owned(), source);
    }

    pub fn get(&self, path: &str) -> Option<&Source> {
        self.0.get(path)
    }

    pub fn under<'a>(&'a self, prefix: &str, ending: &str) -> impl Iterator<Item = (&'a str, &'a Source)> {
        let wanted = move |path: &str| path.starts_with(prefix) && path.to_lowercase().ends_with(ending);
        self.0.iter().map(|(path, source)| (path.as_str(), source)).filter(move |(path, _)| wanted(path))
    }

    pub(super) fn only(&self, prefix: &str, ending: &str) -> Sources {
        Sources(self.under(prefix, ending).map(|(path, source)| (path.to_owned(), source.clone())).collect())
    }

    /// A warning for each template that has not been parsed. Maps are not, on another terrain.
    pub(super) fn unread(&self) -> impl Iterator<Item = ContentError> {
        let templates = self.under("templates/", ".toml").filter(|(path, _)| !path.starts_with("templates/maps/"));
        templates.filter(|(_, source)| !source.is_read.load(Ordering::Relaxed)).map(|(_, source)| {
            let rule = "its folder and, in `data`, the start of its name must be those of a built-in file";
            ContentError::general(format!("nothing reads {}: {rule}", source.origin))
        })
    }

    /// Leaves out the templates in any folder of that name.
    pub(super) fn without_folder(&self, name: &str) -> Sources {
        let mut kept = self.0.clone();
        kept.retain(|path, _| !is_in_folder(path, name));
        Sources(kept)
    }
}

pub(super) fn is_in_folder(path: &str, name: &str) -> bool {
    path.starts_with("templates/") && path.split('/').any(|folder| folder == name)
}
