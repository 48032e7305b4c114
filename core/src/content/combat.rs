//! Loot tables, and the towns that a stuck player can be sent to.

use serde::Deserialize;

use super::{BaseTemplates, ContentFiles, TemplateMap, mobiles::KitPiece};
use crate::model::Key;

/// `[[loot]]` in `templates/data/loot*.toml`: what a wild creature's corpse may hold. A mobile's `loot` names these.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loot {
    pub drops: Vec<KitPiece>,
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
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> CombatTemplates {
        let mut loot = sources.template_map::<Loot>("templates/data/loot", "loot", |table| {
            KitPiece::check(&table.drops, table, &base.items);
            if table.drops.iter().any(|drop| drop.items.is_empty() && drop.sets.is_empty()) {
                table.warn("drops", "a drop with no `items` or `sets` gives nothing");
            }
        });
        loot.values_mut().flat_map(|table| &mut table.drops).for_each(|drop| drop.packed = true);
        for (id, mobile) in base.mobiles.iter() {
            sources.entry("mobile", id).refer_all("loot table", &mobile.loot, &loot);
        }
        let refuges = sources.template_map::<RescueTown>("templates/data/refuges", "refuge", |refuge| {
            refuge.refer_all("place", [&refuge.place, &refuge.healer], &base.places);
        });
        CombatTemplates { loot, refuges }
    }
}
