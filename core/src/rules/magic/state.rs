//! What magic keeps.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::{Hair, ItemId, Key, Mobile, MobileId, Position, Stat, Stats, Time, is_default};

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
    /// The pieces of each field that it has raised, the oldest first. They may be gone.
    #[serde(skip)]
    pub(super) fields: Vec<Vec<ItemId>>,
}

impl Caster {
    pub fn is_casting(&self) -> bool {
        self.casting.is_some()
    }

    pub fn is_under(&self, spell: &str) -> bool {
        self.charms.contains_key(spell)
    }

    pub fn has_night_sight(&self) -> bool {
        self.charms.values().any(|charm| charm.kind == LastingEffectKind::NightSight)
    }

    /// The name and the hair that it shows in place of its own.
    fn disguise(&self) -> Option<(&Key, Hair)> {
        self.charms.values().find_map(|charm| match &charm.kind {
            LastingEffectKind::Disguise { name, hair } => Some((name, *hair)),
            _ => None,
        })
    }

    /// The body and the hue that it will have again, and its title meanwhile.
    fn shape(&self) -> Option<(u16, u16, &Key)> {
        self.charms.values().find_map(|charm| match &charm.kind {
            LastingEffectKind::Shape { own_body, own_hue, title } => Some((*own_body, *own_hue, title)),
            _ => None,
        })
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

    /// Whatever shape a spell has given it.
    pub fn own_body_and_hue(&self) -> (u16, u16) {
        self.caster.shape().map_or((self.body, self.hue), |(body, hue, _)| (body, hue))
    }

    pub fn is_in_another_shape(&self) -> bool {
        self.caster.shape().is_some()
    }

    pub fn is_disguised(&self) -> bool {
        self.caster.disguise().is_some()
    }

    /// What onlookers know it by.
    pub fn shown_name(&self) -> &Key {
        self.caster.disguise().map_or(&self.name, |(name, _)| name)
    }

    pub fn shown_title(&self) -> Option<&Key> {
        match self.caster.shape() {
            Some((.., title)) => Some(title),
            None if self.is_disguised() => None,
            None => self.title.as_ref(),
        }
    }

    pub fn shown_hair_and_beard(&self) -> (Option<Hair>, Option<Hair>) {
        self.caster.disguise().map_or((self.hair, self.beard), |(_, hair)| (Some(hair), None))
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
    /// What was typed after a spell that takes no target.
    pub(super) words: Option<String>,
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastingSpell {
    pub(super) until: Time,
    pub(super) kind: LastingEffectKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LastingEffectKind {
    /// What was added to strength, dexterity and intelligence.
    Stats([i16; 3]),
    Paralysis,
    Invisibility,
    /// The percent of its hits that it comes back with.
    SecondLife(u8),
    NightSight,
    Reflection,
    Shape {
        own_body: u16,
        own_hue: u16,
        title: Key,
    },
    Disguise {
        name: Key,
        hair: Hair,
    },
}

/// Kept on a spellbook, a rune or a warded container.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MagicItemState {
    /// The spells that were added to a book.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) spells: BTreeSet<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) mark: Option<Position>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) wards: BTreeMap<WardKind, Ward>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum WardKind {
    Lock,
    Trap,
}

/// A spell that lies on a container.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ward {
    pub(super) spell: Key,
    pub(super) caster: MobileId,
    pub(super) until: Time,
}
