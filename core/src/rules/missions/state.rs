//! What missions keep.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Key, MobileId, NamedTables, Position, Time, TrackedMap};

/// One task of one servant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MissionGiver {
    pub servant: MobileId,
    pub task: u32,
}

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journal {
    /// By mission.
    pub(super) under_way: BTreeMap<Key, MissionProgress>,
    /// By mission: the last time that it was done.
    pub(super) done: BTreeMap<Key, CompletedMission>,
    /// By mission, and then by step: how often its deed was done before the player came to that step.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) early: BTreeMap<Key, BTreeMap<usize, u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissionProgress {
    pub(super) giver: MissionGiver,
    pub(super) step: usize,
    /// Of what this step asks for.
    pub(super) count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompletedMission {
    pub(super) giver: MissionGiver,
    pub(super) at: Time,
}

/// Kept while a player is online.
#[derive(Debug, Default)]
pub struct MissionArrow {
    /// The mission whose way is pointed.
    pub(super) mission: Option<Key>,
    pub(super) shown: Option<Position>,
}

#[derive(Default)]
pub struct Tables {
    /// The players whom each task has sent on its mission.
    pub(super) performers: TrackedMap<(MissionGiver, MobileId), ()>,
}

impl Tables {
    /// Whether any task remembers sending a player on its mission.
    pub fn has_performers(&self) -> bool {
        !self.performers.is_empty()
    }
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("mission_performers", &mut self.performers)]
    }
}
