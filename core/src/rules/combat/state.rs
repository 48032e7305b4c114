//! What fighting, crime and death keep.

use std::{collections::BTreeSet, ops::Deref};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, FromRepr};

use crate::{
    model::{
        Conditions, Direction, EntityId, ItemId, Key, MobileId, Position, Props, Sex, Skills, SpawnHome, Stats, Time,
        is_default,
    },
    rules::{
        careers::state::Career,
        pets::state::{Breeding, FollowerService},
    },
};

/// Kept on every mobile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fighter {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) poisoning: Option<Poisoning>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) criminal: bool,
    /// Reported murders that have not faded.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) murders: u16,
    /// The short-term count of them, which fades sooner.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) recent_murders: u16,
    /// Where a prisoner is let out, or where a guard goes back to.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) returns_to: Option<Position>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) jailed: bool,
    /// A player's latest corpse with anything in it. It may be gone.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) corpse: Option<ItemId>,
    /// When the help menu may next move this player.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) next_rescue: Time,

    // The rest ends with the process.
    #[serde(skip)]
    pub(super) fight: Option<Fight>,
    /// Grows with each fight, so that the timer of an ended one does nothing.
    #[serde(skip)]
    pub(super) fight_count: u32,
    /// Grows with each bandage, as `fight_count` does.
    #[serde(skip)]
    pub(super) bandage_count: u32,
    /// The patient of the latest bandage, and when that is done.
    #[serde(skip)]
    pub(super) bandaging: Option<(EntityId, Time)>,
    #[serde(skip)]
    pub(super) next_swing: Time,
    #[serde(skip)]
    pub(super) next_breath: Time,
    #[serde(skip)]
    pub(super) last_hurt: Option<Time>,
    #[serde(skip)]
    pub(super) last_step: Option<Time>,
    #[serde(skip)]
    pub(super) mood: IdleBehaviour,
    #[serde(skip)]
    pub(super) threats: Vec<Threat>,
    /// Of the hits that a wild creature lacks, how many each player took, with their followers.
    #[serde(skip)]
    pub(super) wounds: Vec<(MobileId, f64)>,
    /// When a hunter or a guard next looks about.
    #[serde(skip)]
    pub(super) next_look: Time,
    /// The players that it or its followers attacked, who may strike back until then.
    #[serde(skip)]
    pub(super) victims: Vec<(MobileId, Time)>,
    /// The players who attacked this one unlawfully, and can be reported until then.
    #[serde(skip)]
    pub(super) assailants: Vec<(MobileId, Time)>,
}

impl Fighter {
    const MURDERS_OF_A_MURDERER: u16 = 5;

    pub fn is_murderer(&self) -> bool {
        self.murders >= Self::MURDERS_OF_A_MURDERER
    }

    pub fn murders(&self) -> u16 {
        self.murders
    }

    pub fn is_criminal(&self) -> bool {
        self.criminal
    }

    pub fn is_jailed(&self) -> bool {
        self.jailed
    }

    pub fn opponent(&self) -> Option<MobileId> {
        self.fight.map(|fight| fight.opponent)
    }

    pub fn next_swing(&self) -> Time {
        self.next_swing
    }

    pub fn last_hurt(&self) -> Option<Time> {
        self.last_hurt
    }

    /// Whether that player may strike back at this one with no crime.
    pub fn is_open_to(&self, player: MobileId, now: Time) -> bool {
        self.victims.iter().any(|&(victim, until)| victim == player && now < until)
    }

    /// When the last of the players that it attacked loses the right to strike back.
    pub fn grudges_end(&self) -> Option<Time> {
        self.victims.iter().map(|&(_, until)| until).max()
    }
}

/// A mobile's conditions. All may read them, and only combat can change them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ConditionState(Conditions);

impl ConditionState {
    pub(super) fn edit(&mut self) -> &mut Conditions {
        &mut self.0
    }
}

impl Deref for ConditionState {
    type Target = Conditions;

    fn deref(&self) -> &Conditions {
        &self.0
    }
}

/// Kept on a player for as long as they are online.
#[derive(Debug, Default)]
pub struct OnlineFighter {
    /// When the latest wait for a rescue began, so that an earlier one comes to nothing.
    pub(super) rescue_asked_at: Option<Time>,
    /// The corpse that they walk to, and the ticket of that walk.
    pub(super) looting: Option<(ItemId, u32)>,
    /// Whether a ghost is near a healer, who has therefore made an offer already.
    pub(super) has_met_healer: bool,
    /// When they or a follower last attacked or were attacked, or when they last helped another.
    pub(super) last_took_part: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fight {
    pub(super) opponent: MobileId,
    /// It ends then, unless there is a swing first.
    pub(super) lapses: Time,
    /// When a chase last got anywhere.
    pub(super) last_progress: Time,
    /// Where the world left a player whom it steers after the opponent. A step of their own ends that.
    pub(super) pursuing_from: Option<Position>,
    /// Whether war mode came on with this fight, and so goes off with it.
    pub(super) ends_in_peace: bool,
    /// Such a fight ends when going on would be a crime.
    pub(super) began_lawfully: bool,
}

/// How much one foe had angered a wild creature when it last did so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Threat {
    pub(super) foe: MobileId,
    pub(super) points: f64,
    pub(super) renewed: Time,
}

/// What a creature does while it has no opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum IdleBehaviour {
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
    /// A follower that was called out of a fight.
    Withdrawing {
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
pub(super) struct Poisoning {
    pub(super) level: Poison,
    pub(super) ticks_left: u8,
    pub(super) by: Option<MobileId>,
}

/// Kept on a corpse.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Corpse {
    pub(super) body: u16,
    pub(super) facing: Direction,
    /// The template and name of what died. A player has no template.
    pub(super) template: Key,
    pub(super) name: Key,
    /// A bonded pet's corpse remembers whom it served.
    pub(super) service: Option<FollowerService>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) pet: Option<Box<DeadPet>>,
    /// The spawn region of what died.
    pub(super) home: Option<SpawnHome>,
    /// The player who died, or whose follower did.
    pub(super) owner: Option<MobileId>,
    /// Whether it is a crime for anyone else to take from it.
    pub(super) innocent: bool,
    /// On Trammel, only these players may take from it until `free_at`.
    pub(super) looters: Vec<MobileId>,
    pub(super) free_at: Time,
    /// What a player had on, to be put on again.
    pub(super) worn: Vec<ItemId>,
}

/// What a bonded pet was, so that it is raised the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct DeadPet {
    pub(super) sex: Sex,
    pub(super) stats: Stats,
    /// The sizes of its hits, stamina and mana.
    pub(super) bars: [u16; 3],
    pub(super) skills: Skills,
    pub(super) breeding: Breeding,
    pub(super) career: Option<Box<Career>>,
    pub(super) props: Props,
    pub(super) attached_scripts: BTreeSet<Key>,
}

impl Corpse {
    /// Whether others have the first claim to what it holds.
    pub fn is_kept_from(&self, player: MobileId, now: Time) -> bool {
        now < self.free_at && !self.looters.is_empty() && !self.looters.contains(&player)
    }

    pub fn is_innocent(&self) -> bool {
        self.innocent
    }

    /// Whether it is a player's own, and no creature's.
    pub(super) fn is_a_players(&self) -> bool {
        self.template.is_empty()
    }

    /// The body and facing that it is drawn with.
    pub fn pose(&self) -> (u16, Direction) {
        (self.body, self.facing)
    }

    pub fn template(&self) -> &Key {
        &self.template
    }

    pub fn name(&self) -> &Key {
        &self.name
    }

    pub fn service(&self) -> Option<&FollowerService> {
        self.service.as_ref()
    }

    pub fn owner(&self) -> Option<MobileId> {
        self.owner
    }
}
