//! `[ultima.goods]`.

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goods {
    /// How long a thing lies on the ground.
    pub decay_minutes: Within<1, 525_600>,
    /// The time in which hunger and thirst each take a point. 0 turns them off.
    pub hunger_minutes: Within<0, 1440>,
    /// The time that a new character plays before hunger and thirst begin.
    pub newcomer_minutes: Within<0, 10_080>,
}

impl Default for Goods {
    fn default() -> Goods {
        Goods { decay_minutes: Within(60), hunger_minutes: Within(5), newcomer_minutes: Within(120) }
    }
}
