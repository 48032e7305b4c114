//! What a player's character has beyond what every mobile has.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::{Key, is_default};
use crate::rules::{
    faith::state as faith, goods::state as goods, kingdoms::state as kingdoms, missions::state as missions,
    pets::state as pets, servants::state as servants, skills::state as skills, speech::state as speech,
    voyages::state as voyages,
};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Power {
    #[default]
    Player,
    Hero,
    Demigod,
    HighGod,
    Archangel,
    Implementor,
}

impl Power {
    pub fn is_staff(self) -> bool {
        self >= Power::Demigod
    }
}

/// All of it sails to another realm, except what `voyages::crossing` lists as local.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub account: Key,
    pub power: Power,
    pub learner: skills::SkillGainState,
    pub listener: speech::ChatState,
    pub description: speech::Description,
    pub appetite: goods::Appetite,
    pub keeper: pets::PetCorpses,
    pub citizen: kingdoms::Citizen,
    pub believer: faith::Believer,
    pub journal: missions::Journal,
    pub employer: servants::EmployerGreeting,
    #[serde(skip_serializing_if = "is_default")]
    pub voyager: voyages::Voyager,
}
