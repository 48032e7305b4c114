//! The calls that wait for the staff.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Key, MobileId, NamedTables, Position, Time, TrackedMap},
    rules::contact::state::SaidLine,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Page {
    /// Who last wrote in it, and where they stood.
    pub(super) caller: MobileId,
    pub(super) position: Position,
    pub(super) opened: Time,
    pub(super) lines: Vec<String>,
    pub(super) reported: Vec<ReportedPlayer>,
}

/// A player whom a page names, with what they had last said.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReportedPlayer {
    pub(super) name: Key,
    pub(super) lines: Vec<SaidLine>,
}

#[derive(Default)]
pub struct Tables {
    /// An account has one at most.
    pub(super) open: TrackedMap<Key, Page>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("pages", &mut self.open)]
    }
}
