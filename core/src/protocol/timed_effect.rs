//! A spell, a poison or the like that a player is under.

use serde::{Deserialize, Serialize};

use crate::model::{Key, Time};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimedEffect {
    /// `Bless`, `poisoned`.
    pub name: Key,
    /// In a UO client's buff bar.
    pub icon: Option<u16>,
    /// If that is known.
    pub ends: Option<Time>,
    /// When this was made, rounded up. It is 0 if the end is not known.
    pub seconds_left: u64,
}

impl TimedEffect {
    pub fn new(name: impl Into<Key>, icon: Option<u16>, ends: Option<Time>, now: Time) -> TimedEffect {
        let seconds_left = ends.map_or(0, |ends| ends.since(now).as_secs_f64().ceil() as u64);
        TimedEffect { name: name.into(), icon, ends, seconds_left }
    }
}

/// Time passing is no change, so a status is not sent again for that.
impl PartialEq for TimedEffect {
    fn eq(&self, other: &TimedEffect) -> bool {
        (&self.name, self.icon, self.ends) == (&other.name, other.icon, other.ends)
    }
}
