//! What magic keeps.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::{ItemId, Key, Mobile, Position, Stat, Stats, Time, is_default};

/// Kept on every mobile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caster {
    /// Gold given at an ankh, which Chivalry spends.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tithe: u32,
    /// The spells that lie on it, by id.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) charms: BTreeMap<Key, LastingSpell>,

    // The rest ends with the process.
    #[serde(skip)]
    pub(super) casting: Option<Box<Casting>>,
    /// Grows with each cast, so that the timer or the cursor of an ended one does nothing.
    #[serde(skip)]
    pub(super) casts: u32,
    /// When the next spell can begin.
    #[serde(skip)]
    pub(super) recovered: Time,
    /// When a creature next chooses a spell.
    #[serde(skip)]
    pub(super) next_choice: Time,
}

impl Caster {
    pub fn is_casting(&self) -> bool {
        self.casting.is_some()
    }
}

impl Mobile {
    /// Without what spells and modifiers add for a while.
    pub fn natural_stats(&self) -> Stats {
        let mut stats = self.stats;
        for stat in [Stat::Strength, Stat::Dexterity, Stat::Intelligence] {
            let mut added = self.modifiers.sum(|modifier| modifier.stat(stat));
            for charm in self.caster.charms.values() {
                if let LastingEffectKind::Stats(shifts) = charm.kind {
                    added += i32::from(shifts[stat as usize]);
                }
            }
            let points = stats.get_mut(stat);
            *points = (i32::from(*points) - added).clamp(0, u16::MAX.into()) as u16;
        }
        stats
    }

    pub fn is_summon(&self) -> bool {
        self.service.as_ref().is_some_and(|service| service.is_summoned())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Casting {
    pub(super) spell: Key,
    /// What it is read from, if not a book.
    pub(super) scroll: Option<ItemId>,
    pub(super) stage: CastingStage,
    /// Of the wait that holds back what a player types meanwhile.
    pub(super) ticket: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CastingStage {
    Speaking,
    Aiming,
    /// Its script is running, and has not paid yet.
    Landing,
}

/// A spell that lasts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LastingSpell {
    pub(super) until: Time,
    pub(super) kind: LastingEffectKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LastingEffectKind {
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
pub struct MagicItemState {
    /// The spells that were added to a book.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) spells: BTreeSet<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) mark: Option<Position>,
}
