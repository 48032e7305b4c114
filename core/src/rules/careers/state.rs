//! What a creature has inherited, earned and been taught. It stays with the creature, whoever owns it.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use crate::model::{Key, Mobile, Time, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Attribute {
    Hits,
    Strength,
    Dexterity,
    Intelligence,
    Damage,
    Armor,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub(super) experience: u32,
    pub(super) levels_gained: u32,
    /// It learns so many percent faster until then.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) eagerness: Option<(u32, Time)>,

    #[serde(skip_serializing_if = "is_default")]
    pub(super) training: Training,
    /// Training points beyond those of its levels.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) extra_points: u32,
    /// The secret abilities that it may learn.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) secrets: Vec<Key>,

    #[serde(skip_serializing_if = "is_default")]
    pub(super) lineage: Lineage,
    /// Its next young cannot fall below their parents' mean.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) in_prime: bool,

    /// What all of the above has added to the creature. The rest of each attribute is what it was born with.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) bonus: BTreeMap<Attribute, u16>,

    // The rest ends with the process.
    /// When each ability can next be used.
    #[serde(skip)]
    pub(super) ready_at: BTreeMap<Key, Time>,
    #[serde(skip)]
    pub(super) paused_until: Time,
}

impl Career {
    pub fn level(&self) -> u32 {
        self.levels_gained + 1
    }

    pub fn experience(&self) -> u32 {
        self.experience
    }

    pub fn bonus(&self, attribute: Attribute) -> u16 {
        self.bonus.get(&attribute).copied().unwrap_or(0)
    }

    /// How many percent faster it learns, and until when, if it does now.
    pub(super) fn eagerness_at(&self, now: Time) -> Option<(u32, Time)> {
        self.eagerness.filter(|&(_, until)| now < until)
    }

    pub fn points_spent(&self) -> u32 {
        self.training.points_spent
    }

    /// The follower slots that it takes beyond those of its kind.
    pub fn extra_slots(&self) -> u32 {
        self.training.extra_slots
    }

    pub fn ranks(&self, attribute: Attribute) -> u32 {
        self.training.ranks.get(&attribute).copied().unwrap_or(0)
    }

    pub fn abilities(&self) -> &[Key] {
        &self.training.abilities
    }

    pub fn traits(&self) -> &[Key] {
        &self.lineage.traits
    }

    pub fn colour(&self) -> Option<&Key> {
        self.lineage.colour.as_ref()
    }

    /// 0 for one that was not bred.
    pub fn generation(&self) -> u32 {
        self.lineage.generation
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Training {
    pub(super) points_spent: u32,
    pub(super) extra_slots: u32,
    pub(super) ranks: BTreeMap<Attribute, u32>,
    pub(super) abilities: Vec<Key>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Lineage {
    /// Tells a creature from all others in a pedigree, as an id would if raising kept it. It is drawn when needed.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) mark: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) generation: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) traits: Vec<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) colour: Option<Key>,
    /// With their own parents, and no farther back.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) parents: Vec<Ancestor>,
}

/// A creature as it was when it bred.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Ancestor {
    pub(super) name: Key,
    pub(super) template: Key,
    /// What it was born with, in percent of its kind's best in the wild.
    pub(super) stock: u32,
    pub(super) lineage: Lineage,
}

/// Kept on every mobile, and not stored: the hits of its fights that followers have learnt from.
#[derive(Clone, Copy, Debug, Default)]
pub struct HitsCreditedAsExperience {
    pub(super) hits_lost: u16,
    pub(super) hits_dealt: u16,
}

impl Mobile {
    pub fn career(&self) -> &Career {
        static NONE: LazyLock<Career> = LazyLock::new(Career::default);
        self.career.as_deref().unwrap_or(&NONE)
    }

    pub(super) fn career_mut(&mut self) -> &mut Career {
        self.career.get_or_insert_default()
    }
}
