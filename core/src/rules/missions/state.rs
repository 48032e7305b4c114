//! What missions keep.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Key, MobileId, NamedTables, Time, TrackedMap};

/// One task of one servant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Giver {
    pub servant: MobileId,
    pub task: u32,
}

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journal {
    /// By mission.
    pub under_way: BTreeMap<Key, Progress>,
    /// By mission: the last time that it was done.
    pub done: BTreeMap<Key, Done>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub giver: Giver,
    pub step: usize,
    /// Of what this step asks for.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Done {
    pub giver: Giver,
    pub at: Time,
}

#[derive(Default)]
pub struct Tables {
    /// The players whom each task has sent on its mission.
    pub performers: TrackedMap<(Giver, MobileId), ()>,
    /// When each account may next ask a favour of a task that is written in Lua.
    pub turns: TrackedMap<(Giver, Key), Time>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("mission_performers", &mut self.performers), ("task_turns", &mut self.turns)]
    }
}
