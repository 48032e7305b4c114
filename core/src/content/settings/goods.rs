//! `[ultima.goods]`.

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::content::span::{BoundedDuration, Minutes, Seconds};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct GoodsSettings {
    /// How long a thing lies on the ground.
    pub decay_minutes: Minutes<1, 525_600>,
    /// Players can put no more on the ground where so many loose stacks are in view. 0 is no limit.
    pub most_stacks_in_view: Bounded<0, 100_000>,
    /// The time in which hunger and thirst each take a point. 0 turns them off.
    pub hunger_minutes: Bounded<0, 1440>,
    /// The time that a new character plays before hunger and thirst begin.
    pub newcomer_minutes: Bounded<0, 10_080>,
    /// The time that one stroke of gathering or crafting takes.
    pub stroke_seconds: Seconds<1, 60>,
    /// The chance that a piece of quality 90 or more is rare.
    pub rare_craft_percent: Bounded<0, 100>,
    pub campfire_minutes: Minutes<1, 1440>,
    /// A shop pays a larger sum into the bank.
    pub most_coins_per_sale: Bounded<0, 60_000>,
    /// The sleep bonus of a kingdom whose vendors all spent under half of their budgets.
    pub longest_sleep_bonus_minutes: Minutes<0, 10_080>,
}

impl Default for GoodsSettings {
    fn default() -> GoodsSettings {
        GoodsSettings {
            decay_minutes: BoundedDuration(60.0),
            most_stacks_in_view: Bounded(500),
            hunger_minutes: Bounded(5),
            newcomer_minutes: Bounded(120),
            stroke_seconds: BoundedDuration(2.0),
            rare_craft_percent: Bounded(1),
            campfire_minutes: BoundedDuration(5.0),
            most_coins_per_sale: Bounded(2000),
            longest_sleep_bonus_minutes: BoundedDuration(300.0),
        }
    }
}
