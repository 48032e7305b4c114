//! Loot tables, and the towns that a stuck player can be sent to.

use serde::Deserialize;

use super::{BaseTemplates, ContentError, ContentResult, Sources, TemplateMap, mobiles::Kit};
use crate::model::Key;

/// `[[loot]]` in `templates/data/loot*.toml`: what a wild creature's corpse may hold. A mobile's `loot` names these.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loot {
    pub drops: Vec<Kit>,
}

/// `[[refuge]]` in `templates/data/refuges*.toml`: a town that the help menu can send a stuck player to.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RescueTown {
    pub name: String,
    /// The places where the living and the dead arrive.
    pub place: Key,
    pub healer: Key,
}

pub struct CombatTemplates {
    pub loot: TemplateMap<Loot>,
    pub refuges: TemplateMap<RescueTown>,
}

impl CombatTemplates {
    pub(super) fn load(sources: &Sources, base: &BaseTemplates) -> ContentResult<CombatTemplates> {
        let mut loot = sources.template_map::<Loot>("templates/data/loot", "loot", |table| {
            Kit::check(&table.drops, table, &base.items)
        })?;
        loot.values_mut().flat_map(|table| &mut table.drops).for_each(|drop| drop.packed = true);
        for (id, mobile) in base.mobiles.iter() {
            if let Some(table) = mobile.loot.iter().find(|&table| !loot.contains_key(table)) {
                let cause =
                    format!("the mobile `{id}` has the loot `{table}`, which is not in templates/data/loot.toml");
                return Err(ContentError::general(cause));
            }
        }
        let refuges = sources.template_map::<RescueTown>("templates/data/refuges", "refuge", |refuge| {
            [&refuge.place, &refuge.healer].iter().try_for_each(|id| refuge.refer("place", id, &base.places).map(drop))
        })?;
        Ok(CombatTemplates { loot, refuges })
    }
}
