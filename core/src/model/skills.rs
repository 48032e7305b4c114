//! The skills, and what a mobile has of each.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, FromRepr, IntoEnumIterator, IntoStaticStr};

use super::{SkillValue, is_default, words};
use crate::messages::{DefinitionSource, Message, MessageDefinition};

inventory::submit!(DefinitionSource(|| Skill::iter().map(Skill::name_definition).collect()));

/// Numbered as the UO client numbers them, up to `Throwing`. The rest are unknown to that client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[derive(Serialize, Deserialize, EnumIter, EnumString, FromRepr, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Skill {
    Alchemy, Anatomy, AnimalLore, ItemIdentification, ArmsLore, Parrying, Begging, Blacksmithy, Bowcraft, Peacemaking,
    Camping, Carpentry, Cartography, Cooking, DetectingHidden, Discordance, EvaluatingIntelligence, Healing, Fishing,
    ForensicEvaluation, Herding, Hiding, Provocation, Inscription, Lockpicking, Magery, ResistingSpells, Tactics,
    Snooping, Musicianship, Poisoning, Archery, SpiritSpeak, Stealing, Tailoring, AnimalTaming, TasteIdentification,
    Tinkering, Tracking, Veterinary, Swordsmanship, MaceFighting, Fencing, Wrestling, Lumberjacking, Mining, Meditation,
    Stealth, RemoveTrap, Necromancy, Focus, Chivalry, Bushido, Ninjitsu, Spellweaving, Mysticism, Imbuing, Throwing,

    Nature, LongSpear, Leatherworking, Prayer, Polearms, Masonry, Metallurgy, Restoration, NaturalSubstances,
    AggressiveFighting, Puppeteering, Goldsmithing, Butchering, Archaeology,

    Body, BodyStrength, BodyControl, BodyStamina, Mind, MindLogic, MindSpeed, Soul, SoulStrength, SoulDepth,
}

impl Skill {
    pub const CAP: SkillValue = SkillValue::whole(120);

    /// As in templates and scripts: `animal_taming`.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// As players read it: `Animal Taming`.
    pub fn name(self) -> String {
        Message::named(&self.name_id()).to_string()
    }

    fn name_id(self) -> String {
        format!("skill-name-{}", self.key())
    }

    fn name_definition(self) -> MessageDefinition {
        MessageDefinition::new(self.name_id(), self.key().split('_').map(words::capitalised).join(" "))
    }

    /// Takes the key or the English name, in any case.
    pub fn parse(name: &str) -> Option<Skill> {
        name.split_whitespace().collect::<Vec<_>>().join("_").parse().ok()
    }

    pub fn uo_id(self) -> Option<u8> {
        (self <= Skill::Throwing).then_some(self as u8)
    }

    /// Characteristics grow like skills, but stand outside the total cap.
    pub fn is_characteristic(self) -> bool {
        self >= Skill::Body
    }
}

/// Which way a skill or stat may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, FromRepr, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[repr(u8)]
pub enum Lock {
    #[default]
    Up,
    Down,
    Locked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillLevel {
    pub value: SkillValue,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lock: Lock,
}

/// A skill that is not listed is at zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skills(BTreeMap<Skill, SkillLevel>);

impl Skills {
    pub fn level(&self, skill: Skill) -> SkillLevel {
        self.0.get(&skill).copied().unwrap_or_default()
    }

    pub fn level_mut(&mut self, skill: Skill) -> &mut SkillLevel {
        self.0.entry(skill).or_default()
    }

    pub fn get(&self, skill: Skill) -> SkillValue {
        self.level(skill).value
    }

    pub fn set(&mut self, skill: Skill, value: SkillValue) {
        self.level_mut(skill).value = value;
    }

    pub fn iter(&self) -> impl Iterator<Item = (Skill, SkillLevel)> {
        self.0.iter().map(|(&skill, &level)| (skill, level))
    }
}
