//! The tables under `[ultima]` for skills, fighting and crime.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Skills {
    /// In whole points.
    pub total_cap: Within<1, 100_000>,
    pub gain_enabled: bool,
    pub stat_max: Within<10, 1000>,
    pub stat_cap: Within<30, 3000>,
    pub stat_gain_minutes: Within<0, 1440>,
}

impl Default for Skills {
    fn default() -> Skills {
        Skills {
            total_cap: Within(700),
            gain_enabled: true,
            stat_max: Within(100),
            stat_cap: Within(225),
            stat_gain_minutes: Within(10),
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Combat {
    /// At 2, everyone swings twice as often.
    pub global_attack_speed: Hundredths<10, 1000>,
    /// Multiplies the blows of creatures.
    pub npc_damage_rate: Hundredths<0, 1000>,
    /// The reach of a weapon that does not shoot, in tiles.
    pub max_range: Within<1, 18>,
    pub combatant_seconds: Within<5, 3600>,
    pub archery_stand_still_seconds: Hundredths<0, 1000>,
}

impl Default for Combat {
    fn default() -> Combat {
        Combat {
            global_attack_speed: Hundredths(1.0),
            npc_damage_rate: Hundredths(1.0),
            max_range: Within(1),
            combatant_seconds: Within(60),
            archery_stand_still_seconds: Hundredths(1.0),
        }
    }
}

/// The seconds that one point takes to come back.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Regeneration {
    pub hits_seconds: Hundredths<10, 360_000>,
    pub stamina_seconds: Hundredths<10, 360_000>,
    /// With no intelligence or Meditation, which both shorten it.
    pub mana_seconds: Hundredths<10, 360_000>,
}

impl Default for Regeneration {
    fn default() -> Regeneration {
        Regeneration { hits_seconds: Hundredths(11.0), stamina_seconds: Hundredths(7.0), mana_seconds: Hundredths(7.0) }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Crime {
    pub criminal_seconds: Within<1, 86_400>,
    pub guards_enabled: bool,
    pub guard_seconds: Within<1, 3600>,
    /// One murder fades in this long.
    pub murder_hours: Within<1, 10_000>,
}

impl Default for Crime {
    fn default() -> Crime {
        Crime {
            criminal_seconds: Within(120),
            guards_enabled: true,
            guard_seconds: Within(40),
            murder_hours: Within(40),
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Jail {
    pub fine_gold: Within<0, 1_000_000>,
    pub max_days: Within<1, 3650>,
}

impl Default for Jail {
    fn default() -> Jail {
        Jail { fine_gold: Within(500), max_days: Within(30) }
    }
}

/// A number that may have a fraction. Its range is part of its type, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Hundredths<const MIN: u32, const MAX: u32>(pub f64);

impl<const MIN: u32, const MAX: u32> Hundredths<MIN, MAX> {
    pub fn seconds(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Hundredths<MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let [min, max] = [MIN, MAX].map(|bound| f64::from(bound) / 100.0);
        let within = (min..=max).contains(&value).then_some(Hundredths(value));
        within.ok_or_else(|| format!("this must be from {min} to {max}, not {value}"))
    }
}
