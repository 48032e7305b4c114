//! Weapons, armour and loot.

use serde::Deserialize;

use super::{Basics, Loaded, Sources};
use crate::model::{Key, Roll, Skill};

/// The `weapon` of an item template. One on the two-handed layer leaves no hand for a shield.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub skill: Skill,
    pub damage: Roll,
    pub speed: u16,
    /// In tiles, for a weapon that shoots.
    pub range: Option<u16>,
    /// The item template that it shoots.
    pub ammunition: Option<Key>,
}

/// The `armor` of an item template. Its layer says what it covers; on the two-handed layer it is a shield.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub rating: u16,
}

pub struct Data {}

impl Data {
    pub(super) fn load(_sources: &Sources, _basics: &Basics) -> Loaded<Data> {
        Ok(Data {})
    }
}
