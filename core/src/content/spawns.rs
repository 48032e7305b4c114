//! Spawn regions: `[[spawn]]` in `templates/spawns/<facet>/`, where the folder `both` serves both facets.

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::{BaseTemplates, ContentResult, Sources, TemplateMap, places};
use crate::model::{Area, Facet, Key};

/// How deep lists may name other lists. Past that it is taken for a loop.
const MAX_LIST_DEPTH: usize = 8;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spawn {
    #[serde(skip)]
    pub facet: Facet,
    /// What may appear, with its weight: the ids and lists below, flattened.
    #[serde(skip)]
    pub choices: Vec<(Key, u32)>,

    #[serde(default)]
    pub name: String,
    #[serde(default)]
    mobile_ids: Vec<Key>,
    #[serde(default)]
    npc_list_ids: Vec<Key>,
    /// In place of creatures.
    #[serde(default)]
    item_ids: Vec<Key>,
    #[serde(default = "one")]
    pub max: u32,
    /// How many of one template may be there at once.
    pub max_of_a_kind: Option<u32>,
    /// How many come at a time.
    #[serde(default = "one")]
    pub call: u32,
    pub min_minutes: u32,
    pub max_minutes: u32,
    pub areas: Vec<Area>,
    #[serde(default)]
    pub exclude: Vec<Area>,
    #[serde(default)]
    pub only_outside: bool,
    /// They stand as near this height as they can.
    #[serde(default, alias = "pref_z")]
    pub z: i8,
}

impl Spawn {
    pub fn is_of_items(&self) -> bool {
        !self.item_ids.is_empty()
    }
}

/// `[[npc_list]]` in `templates/npc_lists/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NpcList {
    entries: Vec<ListEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListEntry {
    mobile_id: Option<Key>,
    npc_list_id: Option<Key>,
    #[serde(default = "one")]
    weight: u32,
}

fn one() -> u32 {
    1
}

/// By `<facet>/<id>`, as in `trammel/jhelom_hirelings`.
pub(super) fn load(sources: &Sources, base: &BaseTemplates) -> ContentResult<TemplateMap<Spawn>> {
    let lists = sources.template_map::<NpcList>("templates/npc_lists/", "npc_list", |list| {
        let mut ids = list.entries.iter().filter_map(|entry| entry.mobile_id.as_ref());
        ids.try_for_each(|id| list.refer("mobile", id, &base.mobiles).map(drop))
    })?;
    let in_folder = |folder: &str| {
        sources.template_map::<Spawn>(&format!("templates/spawns/{folder}/"), "spawn", |spawn| {
            spawn.refer_all("mobile", &spawn.mobile_ids, &base.mobiles)?;
            for id in &spawn.npc_list_ids {
                spawn.ensure(
                    flatten(&lists, id, 0).is_some(),
                    id,
                    "this list is missing, or names one that is, or itself",
                )?;
            }
            spawn.refer_all("item", &spawn.item_ids, &base.items)?;
            let is_of_creatures = spawn.mobile_ids.len() + spawn.npc_list_ids.len() > 0;
            spawn.ensure(is_of_creatures || spawn.is_of_items(), "id", "it names nothing to spawn")?;
            spawn.ensure(
                !(is_of_creatures && spawn.is_of_items()),
                "item_ids",
                "a spawn is of creatures or of items",
            )?;
            spawn.ensure(spawn.min_minutes <= spawn.max_minutes, "min_minutes", "this is over `max_minutes`")?;
            spawn.ensure(
                !spawn.areas.is_empty() && spawn.areas.iter().all(places::is_on_map),
                "areas",
                places::BAD_AREA,
            )
        })
    };
    let shared = in_folder("both")?;
    let mut spawns = TemplateMap::default();
    for facet in Facet::iter() {
        let folder = facet.to_string().to_lowercase();
        for (id, mut spawn) in shared.clone().into_iter().chain(in_folder(&folder)?) {
            let listed = spawn.npc_list_ids.iter().filter_map(|list| flatten(&lists, list, 0)).flatten();
            spawn.choices =
                spawn.mobile_ids.iter().chain(&spawn.item_ids).map(|id| (id.clone(), 1)).chain(listed).collect();
            spawns.insert(format!("{folder}/{id}").into(), Spawn { facet, ..spawn });
        }
    }
    spawns.sort_unstable_keys();
    Ok(spawns)
}

fn flatten(lists: &TemplateMap<NpcList>, id: &str, depth: usize) -> Option<Vec<(Key, u32)>> {
    let mut choices = Vec::new();
    for entry in &lists.get(id).filter(|_| depth < MAX_LIST_DEPTH)?.entries {
        choices.extend(entry.mobile_id.clone().map(|id| (id, entry.weight)));
        if let Some(inner) = &entry.npc_list_id {
            let inner = flatten(lists, inner, depth + 1)?;
            choices.extend(inner.into_iter().map(|(id, weight)| (id, weight.saturating_mul(entry.weight))));
        }
    }
    Some(choices)
}
