//! `[[resource]]` in `templates/data/resources*.toml`, and `[[carcass]]` in `templates/data/carcasses*.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kinds::{LIQUID, refer_to_id_or_kind};
use crate::{
    content::{BaseTemplates, ContentFiles, TemplateEntry, TemplateMap, span::Minutes},
    model::{Key, Roll, Skill, terrain::Scenery},
};

/// It leaves room in one stack for the extra half of a practised cut.
const MAX_YIELD: u16 = 40_000;

/// Something that the land or a living animal gives.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    /// What a player types: `mine`. Resources may share one.
    pub verb: Key,
    /// Ends the sentence "You can mine": `beside rock`.
    pub found: String,
    pub skill: Skill,
    /// An item template or kind that must be carried.
    pub tool: Option<Key>,
    #[serde(default)]
    pub scenery: Vec<Scenery>,
    #[serde(default)]
    pub creatures: Vec<Key>,
    /// How many times a patch yields before it is spent.
    pub stock: Roll,
    pub regrow_minutes: Minutes<0, 525_600>,
    pub sound: Option<u16>,
    pub yields: Vec<GatheringYield>,
}

/// One is drawn from those that the gatherer's skill allows.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GatheringYield {
    pub item: Key,
    /// Of a liquid, in grams.
    #[serde(default = "one")]
    pub amount: u16,
    #[serde(default = "one")]
    pub weight: u16,
    #[serde(default)]
    pub min_skill: u8,
}

fn one() -> u16 {
    1
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carcass {
    creatures: Vec<Key>,
    pub yields: BTreeMap<Key, u16>,
}

pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> TemplateMap<Resource> {
    sources.template_map::<Resource>("templates/data/resources", "resource", |resource| {
        let has_source = !resource.scenery.is_empty() || !resource.creatures.is_empty();
        resource.ensure(has_source, "id", "a resource needs `scenery` or `creatures`");
        let for_anyone = resource.yields.iter().any(|it| it.min_skill == 0 && it.weight > 0);
        resource.ensure(for_anyone, "yields", "one yield must need no skill");
        if let Some(tool) = &resource.tool {
            refer_to_id_or_kind(resource, tool, &base.items);
        }
        resource.refer_all("mobile", &resource.creatures, &base.mobiles);
        for it in &resource.yields {
            check_yield(resource, &it.item, it.amount, base);
        }
    })
}

pub(super) fn load_carcasses(sources: &ContentFiles, base: &BaseTemplates) -> TemplateMap<Carcass> {
    let mut carcasses = TemplateMap::default();
    for carcass in sources.list::<Carcass>("templates/data/carcasses", "carcass", "creatures") {
        for (id, &amount) in &carcass.yields {
            check_yield(&carcass, id, amount, base);
        }
        for creature in &carcass.creatures {
            carcass.refer("mobile", creature, &base.mobiles);
            carcasses.insert(creature.clone(), carcass.value.clone());
        }
    }
    carcasses
}

fn check_yield<T>(entry: &TemplateEntry<T>, id: &str, amount: u16, base: &BaseTemplates) {
    let Some(item) = entry.refer("item", id, &base.items) else { return };
    entry.ensure((1..=MAX_YIELD).contains(&amount), id, &format!("a yield is from 1 to {MAX_YIELD}"));
    entry.ensure(amount == 1 || item.stackable || item.is(LIQUID), id, "what does not stack is yielded one at a time");
}
