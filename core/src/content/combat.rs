//! Weapons, armour, loot and refuges.

use serde::Deserialize;

use super::{BaseTemplates, Catalogue, ContentError, ContentResult, Sources, mobiles::Kit};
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

/// `[[loot]]` in `templates/data/loot*.toml`: what a wild creature's corpse may hold. A mobile's `loot` names these.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loot {
    pub drops: Vec<Kit>,
}

/// `[[refuge]]` in `templates/data/refuges*.toml`: a town that the help menu can send a stuck player to.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refuge {
    pub name: String,
    /// The places where the living and the dead arrive.
    pub place: Key,
    pub healer: Key,
}

pub struct Data {
    pub loot: Catalogue<Loot>,
    pub refuges: Catalogue<Refuge>,
}

impl Data {
    pub(super) fn load(sources: &Sources, basics: &BaseTemplates) -> ContentResult<Data> {
        let mut loot = sources
            .catalogue::<Loot>("templates/data/loot", "loot", |table| Kit::check(&table.drops, table, &basics.items))?;
        loot.values_mut().flat_map(|table| &mut table.drops).for_each(|drop| drop.packed = true);
        for (id, mobile) in basics.mobiles.iter() {
            if let Some(table) = mobile.loot.iter().find(|&table| !loot.contains_key(table)) {
                let cause =
                    format!("the mobile `{id}` has the loot `{table}`, which is not in templates/data/loot.toml");
                return Err(ContentError::general(cause));
            }
        }
        let refuges = sources.catalogue::<Refuge>("templates/data/refuges", "refuge", |refuge| {
            [&refuge.place, &refuge.healer]
                .iter()
                .try_for_each(|id| refuge.refer("place", id, &basics.places).map(drop))
        })?;
        Ok(Data { loot, refuges })
    }
}
