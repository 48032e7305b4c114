//! What walking and travel keep.

use serde::{Deserialize, Serialize};

use crate::model::{Direction, MobileId, Position, Time};

/// The path that a creature is on. It ends with the process.
#[derive(Clone, Debug, Default)]
pub struct CreaturePath {
    /// The next step is last.
    pub(super) steps: Vec<Direction>,
    pub(super) goal: Position,
    pub(super) next_search: Time,
    pub(super) failures: u8,
}

impl CreaturePath {
    /// Tries in a row that brought it no step on.
    pub fn failures(&self) -> u8 {
        self.failures
    }
}

/// Kept on a player for as long as they are online.
#[derive(Debug, Default)]
pub struct OnlineWalker {
    /// When the steps taken so far would end, at the player's pace.
    pub(super) next_step: Time,
}

/// Kept on a gate that a rule opened. A teleporter of a template or a script has the prop `to` instead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub(super) leads_to: Position,
    /// It takes this player and their party at a step. Anyone else must choose to enter.
    #[serde(default)]
    pub(super) opened_by: Option<MobileId>,
}
