//! `[ultima.pets]` and `[ultima.stable]`.

use serde::{Deserialize, Serialize};

use super::Bounded;
use crate::content::span::{BoundedDuration, Days, Minutes};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct PetSettings {
    pub max_followers: Bounded<1, 50>,
    pub loyalty_drain_minutes: Minutes<1, 1440>,
    pub loyalty_drain: Bounded<1, 100>,
    pub food_gain: Bounded<1, 100>,
    pub obey_gain: Bounded<0, 100>,
    pub disobey_loss: Bounded<0, 100>,
    pub bonding_days: Days<0, 365>,
    pub hire_pay_minutes: Minutes<1, 10_080>,
    pub hireling_gear: bool,
    /// Read by the hirelings' script.
    pub hireling_trades: bool,
    pub on_logout: OnLogout,
}

impl Default for PetSettings {
    fn default() -> PetSettings {
        PetSettings {
            max_followers: Bounded(5),
            loyalty_drain_minutes: BoundedDuration(60.0),
            loyalty_drain: Bounded(10),
            food_gain: Bounded(10),
            obey_gain: Bounded(1),
            disobey_loss: Bounded(3),
            bonding_days: BoundedDuration(7.0),
            hire_pay_minutes: BoundedDuration(30.0),
            hireling_gear: true,
            hireling_trades: true,
            on_logout: OnLogout::Stay,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OnLogout {
    Stay,
    Stable,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct StableSettings {
    pub max_pets: Bounded<1, 50>,
    pub fee: Bounded<0, 100_000>,
    /// Whether a claim counts against the follower limit.
    pub check_followers: bool,
    pub fetching: bool,
    pub fetch_fee: Bounded<0, 100_000>,
    pub veterinarian: bool,
    /// For each follower slot of the pet.
    pub veterinarian_fee: Bounded<0, 100_000>,
    pub breeding_fee: Bounded<0, 100_000>,
    /// In days of the calendar.
    pub breeding_days: Bounded<0, 336>,
}

impl Default for StableSettings {
    fn default() -> StableSettings {
        StableSettings {
            max_pets: Bounded(10),
            fee: Bounded(30),
            check_followers: false,
            fetching: true,
            fetch_fee: Bounded(50),
            veterinarian: true,
            veterinarian_fee: Bounded(100),
            breeding_fee: Bounded(100),
            breeding_days: Bounded(2),
        }
    }
}
