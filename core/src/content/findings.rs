//! What is wrong with a shard's files. Loading goes on past each fault, so that an author reads them all at once.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{ContentError, source::Location};
use crate::model::Key;

/// No more faults than this are kept, and no more warnings.
const MAX_KEPT: usize = 200;

/// Clones add to the same lists.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings(Arc<Mutex<Lists>>);

#[derive(Clone, Debug, Default)]
struct Lists {
    faults: IndexSet<ContentError>,
    warnings: IndexSet<ContentError>,
    /// What may be the id of an entry that could not be read.
    unreadable: BTreeSet<String>,
    /// By kind and id.
    locations: FxHashMap<(Key, Key), Vec<Arc<Location>>>,
}

impl Findings {
    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy that goes its own way.
    pub fn detached(&self) -> Findings {
        Findings(Arc::new(Mutex::new(self.lists().clone())))
    }

    /// It takes a closure, since pointing into a large file is slow.
    pub fn fault(&self, fault: impl FnOnce() -> ContentError) {
        if self.lists().faults.len() < MAX_KEPT {
            let fault = fault();
            self.lists().faults.insert(fault);
        }
    }

    pub fn warn(&self, warning: impl FnOnce() -> ContentError) {
        if self.lists().warnings.len() < MAX_KEPT {
            let warning = warning();
            self.lists().warnings.insert(warning);
        }
    }

    pub fn faults(&self) -> Vec<ContentError> {
        self.lists().faults.iter().cloned().collect()
    }

    pub fn warnings(&self) -> Vec<ContentError> {
        self.lists().warnings.iter().cloned().collect()
    }

    /// Notes an id, or all the words of a file, as part of something whose fault has been reported.
    pub fn note_unreadable(&self, text: &str) {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        self.lists().unreadable.extend(words.chain([text]).map(str::to_owned));
    }

    /// Whether this id may be missing only because of a fault that has been reported.
    pub fn is_unreadable(&self, id: &str) -> bool {
        self.lists().unreadable.contains(id)
    }

    pub fn note_locations(&self, kind: &str, id: &Key, locations: Vec<Arc<Location>>) {
        self.lists().locations.insert((kind.into(), id.clone()), locations);
    }

    pub fn locations(&self, kind: &str, id: &str) -> Vec<Arc<Location>> {
        self.lists().locations.get(&(kind.into(), id.into())).cloned().unwrap_or_default()
    }
}
