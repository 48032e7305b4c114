//! The modifiers that a mobile is under.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Key, Stat, Time, is_default};

/// Kept on every mobile, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Modifiers(pub(super) BTreeMap<Key, ActiveModifier>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActiveModifier {
    /// Its stats are what was really added, since no stat falls below 1.
    pub(super) modifier: Modifier,
    /// With none, it lasts until it is removed.
    pub(super) until: Option<Time>,
}

/// What a blessing, a curse, an ability or a piece of gear changes. Each number is added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Modifier {
    /// What players read of it, such as `bleeding`.
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<String>,
    /// In a UO client's buff bar, if it has a label.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<u16>,
    pub strength: i16,
    pub dexterity: i16,
    pub intelligence: i16,
    pub armor: i16,
    // These are in percent.
    pub damage: i16,
    pub damage_taken: i16,
    pub hit_chance: i16,
    pub defense: i16,
    pub swing_speed: i16,

    pub frozen: bool,
}

impl Modifier {
    /// Adds the other's numbers to these.
    pub(super) fn add(&mut self, other: &Modifier) {
        self.strength += other.strength;
        self.dexterity += other.dexterity;
        self.intelligence += other.intelligence;
        self.armor += other.armor;
        self.damage += other.damage;
        self.damage_taken += other.damage_taken;
        self.hit_chance += other.hit_chance;
        self.defense += other.defense;
        self.swing_speed += other.swing_speed;
    }

    pub fn stat(&self, stat: Stat) -> i16 {
        match stat {
            Stat::Strength => self.strength,
            Stat::Dexterity => self.dexterity,
            Stat::Intelligence => self.intelligence,
        }
    }
}

impl Modifiers {
    /// No sum of percents takes away more than nine tenths, so that nothing divides by zero.
    const LEAST_FACTOR: f64 = 0.1;

    pub fn freezes(&self) -> bool {
        self.0.values().any(|active| active.modifier.frozen)
    }

    pub fn sum(&self, points: impl Fn(&Modifier) -> i16) -> i32 {
        self.0.values().map(|active| i32::from(points(&active.modifier))).sum()
    }

    /// What to multiply by: 1.25 for 25 percent.
    pub fn factor(&self, percent: impl Fn(&Modifier) -> i16) -> f64 {
        (1.0 + f64::from(self.sum(percent)) / 100.0).max(Self::LEAST_FACTOR)
    }
}
