//! What faith keeps.

use serde::{Deserialize, Serialize};

use crate::model::{Key, Prop, Time};

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Believer {
    pub(super) deity: Option<Key>,
    /// From 1 to `MOST`, for a follower.
    pub(super) faith: i32,
    /// What an adept spends. It is never above faith.
    pub(super) favor: i32,
    /// From `-MOST`, all hate, to `MOST`, all white light.
    pub(super) alignment: i32,
    pub(super) is_adept: bool,
    pub(super) next_conversion: Time,
    pub(super) next_prayer: Time,

    /// The meditation path.
    pub(super) path: Option<Key>,
    pub(super) path_level: i32,
    /// Towards the next level.
    pub(super) insight: i32,
    pub(super) next_meditation: Time,
}

impl Believer {
    pub const MOST: i32 = 100;

    /// What `#set` can change, by its names.
    pub fn properties(&self) -> [(&'static str, Prop); 5] {
        [
            ("deity", self.deity.as_deref().into()),
            ("faith", self.faith.into()),
            ("favor", self.favor.into()),
            ("alignment", self.alignment.into()),
            ("path_level", self.path_level.into()),
        ]
    }

    pub fn deity(&self) -> Option<&str> {
        self.deity.as_deref()
    }

    pub fn faith(&self) -> i32 {
        self.faith
    }

    pub fn favor(&self) -> i32 {
        self.favor
    }

    pub fn alignment(&self) -> i32 {
        self.alignment
    }

    pub fn is_adept(&self) -> bool {
        self.is_adept
    }

    pub fn path_level(&self) -> i32 {
        self.path_level
    }

    pub fn follows(&self, deity: &str) -> bool {
        self.deity.as_deref() == Some(deity)
    }
}
