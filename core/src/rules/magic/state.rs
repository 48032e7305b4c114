//! What magic keeps.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::{ItemId, Key, Mobile, Position, Time, is_default};

/// Kept on every mobile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caster {
    /// Gold given at an ankh, which Chivalry spends.
    #[serde(skip_serializing_if = "is_default")]
    pub tithe: u32,
    /// The spells that lie on it, by id.
    #[serde(skip_serializing_if = "is_default")]
    pub charms: BTreeMap<Key, LastingSpell>,

    // The rest ends with the process.
    #[serde(skip)]
    pub casting: Option<Box<Casting>>,
    /// Grows with each cast, so that the timer or the cursor of an ended one does nothing.
    #[serde(skip)]
    pub casts: u32,
    /// When the next spell can begin.
    #[serde(skip)]
    pub recovered: Time,
    /// When a creature next chooses a spell.
    #[serde(skip)]
    pub next_choice: Time,
}

impl Mobile {
    pub fn is_summon(&self) -> bool {
        self.service.as_ref().is_some_and(|service| service.is_summoned())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Casting {
    pub spell: Key,
    /// What it is read from, if not a book.
    pub scroll: Option<ItemId>,
    pub stage: CastingStage,
    /// Of the wait that holds back what a player types meanwhile.
    pub ticket: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastingStage {
    Speaking,
    Aiming,
    /// Its script is running, and has not paid yet.
    Landing,
}

/// A spell that lasts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastingSpell {
    pub until: Time,
    pub kind: CharmKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CharmKind {
    /// What was added to strength, dexterity and intelligence.
    Stats([i16; 3]),
    Paralysis,
    Invisibility,
    /// The percent of its hits that it comes back with.
    SecondLife(u8),
}

/// Kept on a spellbook or a rune.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Enchantment {
    /// The spells that were added to a book.
    #[serde(skip_serializing_if = "is_default")]
    pub spells: BTreeSet<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub mark: Option<Position>,
}
