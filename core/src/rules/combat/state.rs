//! What fighting, crime and death keep.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, FromRepr};

use crate::{
    model::{Direction, ItemId, Key, MobileId, Position, SpawnHome, Time, is_default},
    rules::pets::state::Service,
};

/// Kept on every mobile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fighter {
    #[serde(skip_serializing_if = "is_default")]
    pub poisoning: Option<Poisoning>,
    #[serde(skip_serializing_if = "is_default")]
    pub criminal: bool,
    /// Reported murders that have not faded.
    #[serde(skip_serializing_if = "is_default")]
    pub murders: u16,
    /// The short-term count of them, which fades sooner.
    #[serde(skip_serializing_if = "is_default")]
    pub recent_murders: u16,
    /// Where a prisoner is let out, or where a guard goes back to.
    #[serde(skip_serializing_if = "is_default")]
    pub returns_to: Option<Position>,
    #[serde(skip_serializing_if = "is_default")]
    pub jailed: bool,
    /// A player's latest corpse with anything in it. It may be gone.
    #[serde(skip_serializing_if = "is_default")]
    pub corpse: Option<ItemId>,
    /// When strength, dexterity and intelligence may next try to rise.
    #[serde(skip_serializing_if = "is_default")]
    pub next_stat_gain: [Time; 3],
    /// When the help menu may next move this player.
    #[serde(skip_serializing_if = "is_default")]
    pub next_rescue: Time,

    // The rest ends with the process.
    #[serde(skip)]
    pub fight: Option<Fight>,
    /// Grows with each fight, so that the timer of an ended one does nothing.
    #[serde(skip)]
    pub fight_count: u32,
    /// Grows with each bandage, as `fight_count` does.
    #[serde(skip)]
    pub bandage_count: u32,
    #[serde(skip)]
    pub next_swing: Time,
    #[serde(skip)]
    pub next_breath: Time,
    #[serde(skip)]
    pub last_hurt: Option<Time>,
    #[serde(skip)]
    pub last_step: Option<Time>,
    /// Running steps under a heavy load since the last that cost stamina.
    #[serde(skip)]
    pub laden_steps: u8,
    #[serde(skip)]
    pub mood: IdleBehaviour,
    /// When a hunter or a guard next looks about.
    #[serde(skip)]
    pub next_look: Time,
    /// The players that it or its followers attacked, who may strike back until then.
    #[serde(skip)]
    pub victims: Vec<(MobileId, Time)>,
    /// The players who attacked this one unlawfully, and can be reported until then.
    #[serde(skip)]
    pub assailants: Vec<(MobileId, Time)>,
    /// Whether hits, stamina and mana each have a timer in the queue.
    #[serde(skip)]
    pub recovering: [bool; 3],
}

impl Fighter {
    const MURDERS_OF_A_MURDERER: u16 = 5;

    pub fn is_murderer(&self) -> bool {
        self.murders >= Self::MURDERS_OF_A_MURDERER
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fight {
    pub opponent: MobileId,
    /// It ends then, unless there is a swing first.
    pub lapses: Time,
    /// When a chase last got anywhere.
    pub last_progress: Time,
    /// Where the world left a player whom it steers after the opponent. A step of their own ends that.
    pub pursuing_from: Option<Position>,
    /// Whether war mode came on with this fight, and so goes off with it.
    pub ends_in_peace: bool,
}

/// What a creature does while it has no opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum IdleBehaviour {
    #[default]
    AtEase,
    Fleeing {
        from: MobileId,
        until: Time,
    },
    /// It stands where it lost its opponent.
    Wary {
        until: Time,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString, FromRepr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[repr(u8)]
pub enum Poison {
    Lesser = 1,
    Regular,
    Greater,
    Deadly,
    Lethal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Poisoning {
    pub level: Poison,
    pub ticks_left: u8,
    pub by: Option<MobileId>,
}

/// Kept on a corpse.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Corpse {
    pub body: u16,
    pub facing: Direction,
    /// The template and name of what died. A player has no template.
    pub template: Key,
    pub name: Key,
    /// A bonded pet's corpse remembers whom it served.
    pub service: Option<Service>,
    /// The spawn region of what died.
    pub home: Option<SpawnHome>,
    /// The player who died, or whose follower did.
    pub owner: Option<MobileId>,
    /// Whether it is a crime for anyone else to take from it.
    pub innocent: bool,
    /// What a player had on, to be put on again.
    pub worn: Vec<ItemId>,
}
