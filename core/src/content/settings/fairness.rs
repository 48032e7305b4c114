//! `[ultima.fairness]`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::content::span::{BoundedDuration, Days, Hours, Minutes, Seconds};

/// What keeps one player from spoiling the world for the rest. Zero turns a rule off.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct FairnessSettings {
    /// How many of an account's characters ever start with gold, and with a kit that can be sold.
    pub purses: Bounded<0, 1000>,
    /// How many characters an account may make at once. After those it may make one a day.
    pub new_characters: Bounded<0, 1000>,
    pub rewards_per_account: bool,
    /// A reward of more gold than this is paid once to all the accounts that draw on one share.
    pub small_reward: Bounded<0, 1_000_000>,
    /// Whether half of each vendors' budget, and of the market's room for a ware, is kept for those who have had little.
    pub shares: bool,
    /// How many accounts from one address have a share of their own. Later ones draw on the last one's.
    pub accounts_per_address: Bounded<0, 1000>,
    /// For so many real days, an account gets none of the last quarter of a shared thing.
    pub new_account_days: Days<0, 3650>,
    /// An account is new until it has played for this long, too.
    pub new_account_hours: Hours<0, 1000>,
    /// An account that played only on its first day, and gained nothing, is removed after so many real days.
    pub unused_account_days: Days<0, 3650>,
    /// A pet that is not on its owner's land waits in the stable once they have been away for so many real days.
    pub absent_owner_days: Days<0, 3650>,
    /// For each account, as are `servants` and `furniture`.
    pub plots: Bounded<0, 1000>,
    pub servants: Bounded<0, 10_000>,
    pub furniture: Bounded<0, 10_000>,
    /// A deed loses its land when its holder's account has not played for this many real days.
    pub land_days: Days<0, 3650>,
    /// A lease, or a plot on a common, can go to another after so many real days with no house or shop on it.
    pub idle_land_days: Days<0, 3650>,
    /// How long filled or padlocked furniture stands unused off its owner's land, in real days.
    pub furniture_days: Days<0, 3650>,
    /// How long a released creature stays, if no spawn region takes it back.
    pub stray_minutes: Minutes<0, 525_600>,
    /// How many released creatures of one account stay at once.
    pub strays: Bounded<0, 10_000>,
    /// Whether a spawn region with `on_demand` sends a creature to each player who finds none.
    pub spawns_on_demand: bool,
    /// Whether players on Trammel are kept from harming a hireling that waits for work.
    pub safe_hirelings: bool,
    /// A character stays in the world until this long after they last fought.
    pub linger_seconds: Seconds<0, 3600>,
    /// How long a monster's corpse on Trammel is kept for those who killed it.
    pub loot_seconds: Seconds<0, 3600>,
}

impl Default for FairnessSettings {
    fn default() -> FairnessSettings {
        FairnessSettings {
            purses: Bounded(1),
            new_characters: Bounded(10),
            rewards_per_account: true,
            small_reward: Bounded(150),
            shares: true,
            accounts_per_address: Bounded(2),
            new_account_days: BoundedDuration(7.0),
            new_account_hours: BoundedDuration(3.0),
            unused_account_days: BoundedDuration(90.0),
            absent_owner_days: BoundedDuration(1.0),
            plots: Bounded(4),
            servants: Bounded(20),
            furniture: Bounded(100),
            land_days: BoundedDuration(90.0),
            idle_land_days: BoundedDuration(7.0),
            furniture_days: BoundedDuration(28.0),
            stray_minutes: BoundedDuration(60.0),
            strays: Bounded(10),
            spawns_on_demand: true,
            safe_hirelings: true,
            linger_seconds: BoundedDuration(60.0),
            loot_seconds: BoundedDuration(120.0),
        }
    }
}

impl FairnessSettings {
    pub fn land_lasts(&self) -> Option<Duration> {
        Some(self.land_days.duration()).filter(|span| !span.is_zero())
    }

    pub fn furniture_lasts(&self) -> Option<Duration> {
        Some(self.furniture_days.duration()).filter(|span| !span.is_zero())
    }
}
