//! Spawn regions: `[[spawn]]` in `templates/spawns/<facet>/`, where the folder `both` serves both facets.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{
    BaseTemplates, ContentFile, ContentFiles, ContentResult, TemplateEntry, TemplateMap, lone_template, places,
    span::Minutes,
};
use crate::model::{Area, Facet, Key, is_default};

/// How deep lists may name other lists. Past that it is taken for a loop.
const MAX_LIST_DEPTH: usize = 8;

#[derive(Clone, Debug, Deserialize, Serialize)]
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
    /// A player who finds none is sent one of their own, once in `max_minutes`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_demand: bool,
    pub min_minutes: Minutes<0, 5_256_000>,
    pub max_minutes: Minutes<0, 5_256_000>,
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

    /// With the fields that are not written.
    fn completed(self, facet: Facet, lists: &TemplateMap<NpcList>) -> Spawn {
        let listed = self.npc_list_ids.iter().filter_map(|list| flatten(lists, list, 0)).flatten();
        let choices = self.mobile_ids.iter().chain(&self.item_ids).map(|id| (id.clone(), 1)).chain(listed).collect();
        Spawn { facet, choices, ..self }
    }
}

/// `[[npc_list]]` in `templates/npc_lists/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NpcList {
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
pub(super) fn load(sources: &ContentFiles, lists: &TemplateMap<NpcList>, base: &BaseTemplates) -> TemplateMap<Spawn> {
    let mut spawns = TemplateMap::default();
    for facet in Facet::iter() {
        let folder = facet.to_string().to_lowercase();
        let own = format!("templates/spawns/{folder}/");
        let folders = ["templates/spawns/both/", own.as_str()];
        for (id, spawn) in sources.template_map_of_all(&folders, "spawn", |spawn| check(spawn, lists, base)) {
            spawns.insert(format!("{folder}/{id}").into(), spawn.completed(facet, lists));
        }
    }
    spawns.sort_unstable_keys();
    spawns
}

/// The one spawn of a text that is in no file.
pub fn read_one(
    source: ContentFile,
    facet: Facet,
    lists: &TemplateMap<NpcList>,
    base: &BaseTemplates,
) -> ContentResult<Spawn> {
    let spawn = lone_template::read(source, "spawn", |spawn| check(spawn, lists, base))?;
    Ok(spawn.completed(facet, lists))
}

fn check(spawn: &TemplateEntry<Spawn>, lists: &TemplateMap<NpcList>, base: &BaseTemplates) {
    spawn.refer_all("mobile", &spawn.mobile_ids, &base.mobiles);
    spawn.refer_all("npc_list", &spawn.npc_list_ids, lists);
    spawn.refer_all("item", &spawn.item_ids, &base.items);
    let is_of_creatures = spawn.mobile_ids.len() + spawn.npc_list_ids.len() > 0;
    spawn.ensure(is_of_creatures || spawn.is_of_items(), "id", "it names nothing to spawn");
    spawn.ensure(!(is_of_creatures && spawn.is_of_items()), "item_ids", "a spawn is of creatures or of items");
    spawn.ensure(!(spawn.on_demand && spawn.is_of_items()), "on_demand", "only creatures come on demand");
    spawn.ensure(spawn.min_minutes <= spawn.max_minutes, "min_minutes", "this is over `max_minutes`");
    spawn.ensure(!spawn.areas.is_empty() && spawn.areas.iter().all(places::is_on_map), "areas", places::BAD_AREA);
    if spawn.call == 0 {
        spawn.warn("call", "with this at 0, nothing is ever replaced");
    }
    if spawn.max_of_a_kind == Some(0) {
        spawn.warn("max_of_a_kind", "with this at 0, nothing ever comes");
    }
    let is_excluded = |area: &Area| {
        spawn.exclude.iter().any(|it| it.x1 <= area.x1 && it.y1 <= area.y1 && it.x2 >= area.x2 && it.y2 >= area.y2)
    };
    if !spawn.areas.is_empty() && spawn.areas.iter().all(is_excluded) {
        spawn.warn("exclude", "this covers all of the `areas`, so nothing ever comes");
    }
}

pub(super) fn load_lists(sources: &ContentFiles, base: &BaseTemplates) -> TemplateMap<NpcList> {
    let lists = sources.template_map::<NpcList>("templates/npc_lists/", "npc_list", |list| {
        list.refer_all("mobile", list.entries.iter().flat_map(|entry| &entry.mobile_id), &base.mobiles);
        let are_named = list.entries.iter().all(|entry| entry.mobile_id.is_some() || entry.npc_list_id.is_some());
        list.ensure(are_named, "entries", "each entry needs a `mobile_id` or an `npc_list_id`");
        if list.entries.iter().all(|entry| entry.weight == 0) {
            list.warn("entries", "no entry has any weight, so nothing is ever picked");
        }
    });
    for (id, list) in &lists {
        let entry = sources.entry("npc_list", id);
        for inner in list.entries.iter().flat_map(|entry| &entry.npc_list_id) {
            if entry.refer("npc_list", inner, &lists).is_some() {
                let cause = "this list names itself, or one that is missing";
                entry.ensure(flatten(&lists, inner, 1).is_some(), inner, cause);
            }
        }
    }
    lists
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
