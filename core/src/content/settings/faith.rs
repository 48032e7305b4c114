//! `[ultima.faith]`.

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::content::span::{BoundedDuration, Minutes};

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct FaithSettings {
    /// How near an altar must be, in tiles.
    pub altar_range: Bounded<1, 18>,
    /// The least time between two prayers.
    pub prayer_minutes: Minutes<0, 10_080>,
    /// How far a prayer moves alignment towards the deity's side.
    pub prayer_alignment: Bounded<0, 100>,
    pub prayer_favor: Bounded<0, 100>,
    /// What a blessing costs.
    pub blessing_favor: Bounded<1, 100>,
    /// The least time between two meditations.
    pub meditation_minutes: Minutes<0, 10_080>,
}

impl Default for FaithSettings {
    fn default() -> FaithSettings {
        FaithSettings {
            altar_range: Bounded(8),
            prayer_minutes: BoundedDuration(20.0),
            prayer_alignment: Bounded(4),
            prayer_favor: Bounded(20),
            blessing_favor: Bounded(10),
            meditation_minutes: BoundedDuration(30.0),
        }
    }
}
