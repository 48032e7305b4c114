//! The tables under `[ultima]` for skills, fighting and crime.

use serde::{Deserialize, Serialize};

use super::{Bounded, Hundredths};
use crate::content::span::{BoundedDuration, Hours, Minutes, Seconds};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkillSettings {
    /// In whole points.
    pub total_cap: Bounded<1, 100_000>,
    pub gain_enabled: bool,
    pub stat_max: Bounded<10, 1000>,
    pub stat_cap: Bounded<30, 3000>,
    pub stat_gain_minutes: Minutes<0, 1440>,
}

impl Default for SkillSettings {
    fn default() -> SkillSettings {
        SkillSettings {
            total_cap: Bounded(700),
            gain_enabled: true,
            stat_max: Bounded(100),
            stat_cap: Bounded(225),
            stat_gain_minutes: BoundedDuration(10.0),
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct CombatSettings {
    /// At 2, everyone swings twice as often.
    pub global_attack_speed: Hundredths<10, 1000>,
    /// Multiplies the blows of creatures.
    pub npc_damage_rate: Hundredths<0, 1000>,
    /// The reach of a weapon that does not shoot, in tiles.
    pub max_range: Bounded<1, 18>,
    pub combatant_seconds: Seconds<5, 3600>,
    pub archery_stand_still_seconds: Hundredths<0, 1000>,
    /// Whether wild creatures choose their opponent by threat, or else keep to the nearest attacker.
    pub threat_enabled: bool,
    /// Multiplies the threat that a follower makes.
    pub follower_threat: Hundredths<0, 10_000>,
    pub guards_step_in: bool,
    pub withdraw_seconds: Seconds<0, 600>,
    pub player_corpse_minutes: Minutes<1, 10_080>,
}

impl Default for CombatSettings {
    fn default() -> CombatSettings {
        CombatSettings {
            global_attack_speed: Hundredths(1.0),
            npc_damage_rate: Hundredths(1.0),
            max_range: Bounded(1),
            combatant_seconds: BoundedDuration(60.0),
            archery_stand_still_seconds: Hundredths(1.0),
            threat_enabled: true,
            follower_threat: Hundredths(3.0),
            guards_step_in: true,
            withdraw_seconds: BoundedDuration(15.0),
            player_corpse_minutes: BoundedDuration(30.0),
        }
    }
}

/// The seconds that one point takes to come back.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct RegenerationSettings {
    pub hits_seconds: Hundredths<10, 360_000>,
    pub stamina_seconds: Hundredths<10, 360_000>,
    /// With no intelligence or Meditation, which both shorten it.
    pub mana_seconds: Hundredths<10, 360_000>,
}

impl Default for RegenerationSettings {
    fn default() -> RegenerationSettings {
        RegenerationSettings {
            hits_seconds: Hundredths(11.0),
            stamina_seconds: Hundredths(7.0),
            mana_seconds: Hundredths(7.0),
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct CrimeSettings {
    pub criminal_seconds: Seconds<1, 86_400>,
    pub guards_enabled: bool,
    pub guard_seconds: Seconds<1, 3600>,
    /// One murder fades in this long.
    pub murder_hours: Hours<1, 10_000>,
}

impl Default for CrimeSettings {
    fn default() -> CrimeSettings {
        CrimeSettings {
            criminal_seconds: BoundedDuration(120.0),
            guards_enabled: true,
            guard_seconds: BoundedDuration(40.0),
            murder_hours: BoundedDuration(40.0),
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct JailSettings {
    pub fine_gold: Bounded<0, 1_000_000>,
    pub max_days: Bounded<1, 3650>,
}

impl Default for JailSettings {
    fn default() -> JailSettings {
        JailSettings { fine_gold: Bounded(500), max_days: Bounded(30) }
    }
}
