//! `[ultima.faith]`.

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Faith {
    /// How near an altar must be, in tiles.
    pub altar_range: Within<1, 18>,
    /// The least time between two prayers.
    pub prayer_minutes: Within<0, 10_080>,
    /// How far a prayer moves alignment towards the deity's side.
    pub prayer_alignment: Within<0, 100>,
    pub prayer_favor: Within<0, 100>,
    /// What a blessing costs.
    pub blessing_favor: Within<1, 100>,
    /// The least time between two meditations.
    pub meditation_minutes: Within<0, 10_080>,
}

impl Default for Faith {
    fn default() -> Faith {
        Faith {
            altar_range: Within(8),
            prayer_minutes: Within(20),
            prayer_alignment: Within(4),
            prayer_favor: Within(20),
            blessing_favor: Within(10),
            meditation_minutes: Within(30),
        }
    }
}
