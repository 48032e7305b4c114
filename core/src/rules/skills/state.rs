//! What skills, stats and their bars keep.

use serde::{Deserialize, Serialize};

use crate::model::{Lock, Time, is_default};

/// Kept on a player. Each array is of strength, dexterity and intelligence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SkillGainState {
    pub(super) stat_locks: [Lock; 3],
    /// When each stat may next try to rise.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) next_stat_gain: [Time; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) sleep_bonus_until: Time,
}

impl SkillGainState {
    pub fn stat_locks(&self) -> [Lock; 3] {
        self.stat_locks
    }

    /// Skill gain doubles until then.
    pub fn sleep_bonus_until(&self) -> Time {
        self.sleep_bonus_until
    }
}

/// Kept on every mobile. It ends with the process.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegenerationTimers {
    /// Whether hits, stamina and mana each have a timer in the queue.
    pub(super) has_timer: [bool; 3],
}

/// Kept on a player for as long as they are online.
#[derive(Debug, Default)]
pub struct OnlineSkillState {
    /// When a skill may next be used.
    pub(super) ready_at: Time,
    /// Running steps under a heavy load since the last that cost stamina.
    pub(super) laden_steps: u8,
}
