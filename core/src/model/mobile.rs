//! A mobile: a player's character, a person or a creature.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{
    Area, Direction, Grams, GuildId, ItemId, Key, MobileId, PartyId, Player, Position, Power, Props, ScriptTimerData,
    Skill, SkillValue, Skills, TimerDeadlines, is_default, words,
};
use crate::rules::{
    careers::state as careers, combat::state as combat, magic::state as magic, modifiers::state as modifiers,
    movement::state as movement, pets::state as pets, servants::state as servants, skills::state as skills,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mobile {
    pub id: MobileId,
    pub template: Key,
    /// A creature's name carries its article: `a horse`.
    pub name: Key,
    /// Follows the name: `the fighter`.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<Key>,
    pub sex: Sex,
    pub body: u16,
    pub hue: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub race: Race,
    #[serde(skip_serializing_if = "is_default")]
    pub hair: Option<Hair>,
    #[serde(skip_serializing_if = "is_default")]
    pub beard: Option<Hair>,

    /// Changed only by the world, which keeps the sectors in step.
    pub position: Position,
    pub facing: Direction,
    /// Changed only by the world, as `position` is.
    pub presence: Presence,
    /// The spawn region that it counts for and strolls in. Changed only by `World::set_home`.
    #[serde(skip_serializing_if = "is_default")]
    pub home: Option<SpawnHome>,

    pub stats: Stats,
    pub hits: Pool,
    pub stamina: Pool,
    pub mana: Pool,
    pub skills: Skills,
    pub karma: i32,
    pub fame: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: combat::ConditionState,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Box<Player>>,
    /// Whom it works for. The owner is changed only by `World::set_service`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service: Option<Box<pets::FollowerService>>,
    #[serde(skip_serializing_if = "is_default")]
    pub breeding: pets::Breeding,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub career: Option<Box<careers::Career>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub servant: Option<Box<servants::Servant>>,
    pub fighter: combat::Fighter,
    pub caster: magic::Caster,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: modifiers::Modifiers,

    #[serde(skip_serializing_if = "is_default")]
    pub props: Props,
    /// Scripts whose hooks it has besides its template's, as `require` names them.
    #[serde(skip_serializing_if = "is_default")]
    pub attached_scripts: BTreeSet<Key>,
    #[serde(rename = "alarms", skip_serializing_if = "is_default")]
    pub timers: TimerDeadlines,
    #[serde(skip_serializing_if = "is_default")]
    pub script_timer_data: ScriptTimerData,

    // The rest is not stored: the world works it out from the records of others.
    #[serde(skip)]
    pub worn: Vec<ItemId>,
    /// Every creature that it owns, wherever that is.
    #[serde(skip)]
    pub owned: Vec<MobileId>,
    #[serde(skip)]
    pub mount: Option<MobileId>,
    #[serde(skip)]
    pub lessons_given: careers::HitsCreditedAsExperience,
    /// A player's. These two are set only by their rule modules, and are here because every step asks.
    #[serde(skip)]
    pub party: Option<PartyId>,
    #[serde(skip)]
    pub guild: Option<GuildId>,
    /// Whether a think is in the timer queue.
    #[serde(skip)]
    pub awake: bool,
    #[serde(skip)]
    pub trail: movement::CreaturePath,
    #[serde(skip)]
    pub recovery: skills::RegenerationTimers,
    /// Grows whenever its name or description changes.
    #[serde(skip)]
    pub revision: u32,
}

impl Mobile {
    pub fn is_player(&self) -> bool {
        self.player.is_some()
    }

    pub fn is_alive(&self) -> bool {
        !self.conditions.dead
    }

    pub fn is_present(&self) -> bool {
        self.presence == Presence::Present
    }

    /// A person stays one in any shape that a spell gives.
    pub fn is_human(&self) -> bool {
        is_human_body(self.own_body_and_hue().0)
    }

    pub fn power(&self) -> Power {
        self.player.as_ref().map_or(Power::Player, |player| player.power)
    }

    pub fn owner(&self) -> Option<MobileId> {
        self.service.as_ref().map(|service| service.owner())
    }

    pub fn skill(&self, skill: Skill) -> SkillValue {
        self.skills.get(skill)
    }

    /// With its title, as onlookers know it.
    pub fn full_name(&self) -> String {
        let name = self.shown_name();
        self.shown_title().map_or_else(|| name.to_string(), |title| format!("{name} {title}"))
    }

    /// For the middle of a sentence: `the horse`, `Bess`.
    pub fn definite_name(&self) -> String {
        words::definite(&self.name)
    }

    /// The load that it walks with at no cost.
    pub fn max_load(&self) -> Grams {
        Grams::from_stones(40 + u64::from(self.stats.strength) * 7 / 2)
    }
}

/// A person's, living or ghostly.
pub fn is_human_body(body: u16) -> bool {
    matches!(body, 400..=403 | 605..=608 | 666 | 667 | 694 | 695)
}

/// A creature is never rebuilt: out of the world, it is the same entity in another place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Present,
    /// Logged out, or not placed yet.
    #[default]
    Away,
    Stabled,
    /// With a seller.
    ForSale,
    /// In the pen of a house.
    Penned,
    RiddenBy(MobileId),
    /// Put away by a script. The item names it too.
    InItem(ItemId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpawnHome {
    pub region: Key,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Sex {
    #[default]
    Male,
    Female,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Race {
    #[default]
    Human,
    Elf,
    Gargoyle,
}

impl Race {
    pub fn body(self, sex: Sex) -> u16 {
        [400, 605, 666][self as usize] + sex as u16
    }

    pub fn ghost_body(self, sex: Sex) -> u16 {
        [402, 607, 694][self as usize] + sex as u16
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hair {
    pub graphic: u16,
    pub hue: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Stat {
    Strength,
    Dexterity,
    Intelligence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub strength: u16,
    pub dexterity: u16,
    pub intelligence: u16,
}

impl Stats {
    pub fn get_mut(&mut self, stat: Stat) -> &mut u16 {
        match stat {
            Stat::Strength => &mut self.strength,
            Stat::Dexterity => &mut self.dexterity,
            Stat::Intelligence => &mut self.intelligence,
        }
    }
}

/// Hits, stamina or mana.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub now: u16,
    pub max: u16,
}

impl Pool {
    pub fn full(max: u16) -> Pool {
        Pool { now: max, max }
    }

    pub fn is_full(self) -> bool {
        self.now >= self.max
    }

    pub fn add(&mut self, points: i32) {
        self.now = i32::from(self.now).saturating_add(points).clamp(0, self.max.into()) as u16;
    }

    pub fn resize(&mut self, max: u16) {
        *self = Pool { now: self.now.min(max), max };
    }

    /// Rounded up, so that whatever lives shows above zero.
    pub fn percent(self) -> u8 {
        (u32::from(self.now) * 100).div_ceil(self.max.max(1).into()).min(100) as u8
    }
}

/// The states that others can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    pub dead: bool,
    pub at_war: bool,
    pub poisoned: bool,
    pub frozen: bool,
    pub hidden: bool,
}

/// The colour of a name. The numbers are the UO client's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Notoriety {
    #[default]
    Innocent = 1,
    Ally,
    Attackable,
    Criminal,
    Enemy,
    Murderer,
    Invulnerable,
}
