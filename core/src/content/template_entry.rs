//! A template while it is checked. No check stops the others.

use std::{ops::Deref, sync::Arc};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{ContentError, ContentFiles, findings::Findings, source::Location};
use crate::model::{Key, words};

/// Templates by id. It is hashed, since the rules look them up all the time, and keeps the order they were put in.
pub type TemplateMap<T> = IndexMap<Key, T, FxBuildHasher>;

/// A value, and the places to blame for it.
pub struct TemplateEntry<T> {
    pub value: T,
    /// Its amendments from the last to the first, then itself, and then the same for its base.
    pub(super) locations: Vec<Arc<Location>>,
    pub(super) findings: Findings,
}

impl<T> TemplateEntry<T> {
    /// Points at the key or value that is this word, in whichever file gave it to the entry.
    pub fn blame(&self, word: &str, cause: impl AsRef<str>) -> ContentError {
        for location in &self.locations {
            if let Some(span) = location.find(word) {
                return location.source.error(span, cause);
            }
        }
        match self.locations.first() {
            Some(location) => location.source.error(location.span.clone(), cause),
            None => ContentError::general(cause.as_ref()),
        }
    }

    /// Whether the key is given, and not left to its default.
    pub fn is_written(&self, key: &str) -> bool {
        self.locations.iter().any(|location| location.find(key).is_some())
    }

    pub fn fault(&self, word: &str, cause: impl AsRef<str>) {
        self.findings.fault(|| self.blame(word, cause));
    }

    /// For what has no effect. The server runs with it, and `liegeward check` fails.
    pub fn warn(&self, word: &str, cause: impl AsRef<str>) {
        self.findings.warn(|| self.blame(word, cause));
    }

    pub fn ensure(&self, holds: bool, word: &str, cause: &str) {
        if !holds {
            self.fault(word, cause);
        }
    }

    /// What an id of this entry refers to, or else a fault. `what` is its kind, for the error: `item`.
    pub fn refer<'c, R>(&self, what: &str, id: &str, among: &'c TemplateMap<R>) -> Option<&'c R> {
        let found = among.get(id);
        if found.is_none() && !self.findings.is_unreadable(id) {
            self.findings.fault(|| self.blame(id, unknown(what, id, among.keys().map(Key::as_str))));
        }
        found
    }

    pub fn refer_all<R>(&self, what: &str, ids: impl IntoIterator<Item: AsRef<str>>, among: &TemplateMap<R>) {
        for id in ids {
            self.refer(what, id.as_ref(), among);
        }
    }

    /// Warns of an id that refers to nothing. It is harmless, unless it looks like a slip for one that does.
    pub fn warn_of_missing<R>(&self, what: &str, id: &str, among: &TemplateMap<R>) {
        if among.contains_key(id) || self.findings.is_unreadable(id) {
            return;
        }
        self.findings.warn(|| {
            let warning = self.blame(id, unknown(what, id, among.keys().map(Key::as_str)));
            let is_a_slip = among.keys().any(|known| strsim::osa_distance(known, &id.to_lowercase()) <= 1);
            if is_a_slip { warning } else { warning.harmless() }
        });
    }

    /// Checks a word that must be one of a fixed few.
    pub fn ensure_one_of(&self, what: &str, word: &str, known: &[&str]) {
        if !known.contains(&word) {
            let cause = unknown(what, word, known.iter().copied());
            self.fault(word, format!("{cause} (the {} are {})", words::plural(what), known.join(", ")));
        }
    }
}

impl<T> Deref for TemplateEntry<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl ContentFiles {
    /// An entry of a `template_map` that has been read, for a check that had to wait for other templates.
    pub fn entry(&self, kind: &str, id: &str) -> TemplateEntry<()> {
        TemplateEntry { value: (), locations: self.findings.locations(kind, id), findings: self.findings.clone() }
    }

    /// Checks that an entry's script is in that folder of `scripts/`.
    pub fn require_script<T>(&self, entry: &TemplateEntry<T>, folder: &str, id: &str) {
        let path = format!("scripts/{folder}/{id}.lua");
        if self.get(&path).is_none() {
            entry.fault(id, format!("there is no script {path}"));
        }
    }

    /// Checks that a template which the rules name is there.
    pub(super) fn require_template<T>(&self, what: &str, id: &str, among: &TemplateMap<T>, folder: &str) {
        if !among.contains_key(id) && !self.findings.is_unreadable(id) {
            self.fault(ContentError::general(format!("the game needs {what} `{id}` in {folder}")));
        }
    }
}

pub(super) fn unknown<'a>(what: &str, id: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let hint = words::nearest(id, known).map(|near| format!("; did you mean `{near}`?"));
    format!("there is no {what} `{id}`{}", hint.unwrap_or_default())
}
