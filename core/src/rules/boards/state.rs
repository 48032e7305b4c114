//! What is pinned to each notice board.

use serde::{Deserialize, Serialize};

use crate::model::{Key, MobileId, NamedTables, Time, TrackedMap};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notice {
    /// It stays the same while others come and go.
    pub(super) number: u32,
    pub(super) writer: MobileId,
    pub(super) name: Key,
    pub(super) account: Key,
    pub(super) posted: Time,
    pub(super) text: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    pub(super) last_number: u32,
    /// Oldest first.
    pub(super) notices: Vec<Notice>,
}

#[derive(Default)]
pub struct Tables {
    /// By the id of the place, so that a board's notices outlast the item and are the same on both facets.
    pub(super) boards: TrackedMap<Key, Board>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("boards", &mut self.boards)]
    }
}
