//! The text of one of a shard's files, and places in it.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::{ContentError, ContentResult};

#[derive(Clone, Debug)]
pub struct ContentFile {
    /// Where a reader finds the file.
    pub origin: Arc<str>,
    pub text: Arc<str>,
    /// Higher for a file of a later overlay.
    pub(super) order: usize,
    is_read: Arc<AtomicBool>,
}

impl ContentFile {
    pub fn new(origin: &str, text: &str) -> ContentFile {
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").into();
        ContentFile { origin: origin.into(), text, order: 0, is_read: Arc::default() }
    }

    /// The text, for parsing. A template that nothing parses is warned of.
    pub(super) fn read(&self) -> &str {
        self.is_read.store(true, Ordering::Relaxed);
        &self.text
    }

    pub(super) fn is_read(&self) -> bool {
        self.is_read.load(Ordering::Relaxed)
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
        let found = self.text.find(&format!("\"{word}\"")).map(|quote| quote + 1).or_else(|| self.text.find(word));
        self.error(found.map_or(0..0, |at| at..at + word.len()), cause)
    }
}

/// Where an entry is written.
#[derive(Debug)]
pub(super) struct Location {
    pub source: ContentFile,
    pub span: Range<usize>,
    /// Each of its keys and plain values.
    words: Vec<Range<usize>>,
}

impl Location {
    pub fn of(source: &ContentFile, span: Range<usize>, table: &DeTable) -> Location {
        let mut location = Location { source: source.clone(), span, words: Vec::new() };
        location.add_table(table);
        location
    }

    fn add_table(&mut self, table: &DeTable) {
        for (key, value) in table {
            self.words.push(key.span());
            // The base is to blame for what it hands down, even where that is its own id.
            if key.get_ref() != "base_id" {
                self.add_value(value.get_ref(), value.span());
            }
        }
    }

    fn add_value(&mut self, value: &DeValue, span: Range<usize>) {
        match value {
            DeValue::Table(table) => self.add_table(table),
            DeValue::Array(array) => array.iter().for_each(|value| self.add_value(value.get_ref(), value.span())),
            _ => self.words.push(span),
        }
    }

    /// The last key or value that is this word. The first may be the entry's own id.
    pub fn find(&self, word: &str) -> Option<Range<usize>> {
        let unquoted = |span: &Range<usize>| Some(self.source.text.get(span.clone())?.trim_matches(['"', '\'']));
        self.words.iter().filter(|span| unquoted(span) == Some(word)).max_by_key(|span| span.start).cloned()
    }
}
