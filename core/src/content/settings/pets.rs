//! `[ultima.pets]` and `[ultima.stable]`.

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pets {
    pub max_followers: Within<1, 50>,
    pub loyalty_drain_minutes: Within<1, 1440>,
    pub loyalty_drain: Within<1, 100>,
    pub food_gain: Within<1, 100>,
    pub obey_gain: Within<0, 100>,
    pub disobey_loss: Within<0, 100>,
    pub bonding_days: Within<0, 365>,
    pub hire_pay_minutes: Within<1, 10_080>,
    pub on_logout: OnLogout,
}

impl Default for Pets {
    fn default() -> Pets {
        Pets {
            max_followers: Within(5),
            loyalty_drain_minutes: Within(60),
            loyalty_drain: Within(10),
            food_gain: Within(10),
            obey_gain: Within(1),
            disobey_loss: Within(3),
            bonding_days: Within(7),
            hire_pay_minutes: Within(30),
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
pub struct Stable {
    pub max_pets: Within<1, 50>,
    pub fee: Within<0, 100_000>,
    /// Whether a claim counts against the follower limit.
    pub check_followers: bool,
    pub breeding_fee: Within<0, 100_000>,
    /// In days of the calendar.
    pub breeding_days: Within<0, 336>,
}

impl Default for Stable {
    fn default() -> Stable {
        Stable {
            max_pets: Within(10),
            fee: Within(30),
            check_followers: false,
            breeding_fee: Within(100),
            breeding_days: Within(2),
        }
    }
}
