//! What faith keeps.

use serde::{Deserialize, Serialize};

use crate::model::{Key, Time};

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Believer {
    pub deity: Option<Key>,
    /// From 1 to `MOST`, for a follower.
    pub faith: i32,
    /// What an adept spends. It is never above faith.
    pub favor: i32,
    /// From `-MOST`, all hate, to `MOST`, all white light.
    pub alignment: i32,
    pub is_adept: bool,
    pub next_conversion: Time,
    pub next_prayer: Time,

    /// The meditation path.
    pub path: Option<Key>,
    pub path_level: i32,
    /// Towards the next level.
    pub insight: i32,
    pub next_meditation: Time,
}

impl Believer {
    pub const MOST: i32 = 100;

    pub fn follows(&self, deity: &str) -> bool {
        self.deity.as_deref() == Some(deity)
    }
}
