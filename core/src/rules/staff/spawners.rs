//! `#spawner`: placing, editing and removing spawn regions.

use std::collections::BTreeSet;

use itertools::Itertools;
use toml::{Table, Value};

use super::drafts::{self, NAME_COLUMN, ORIGIN_COLUMN, SAVE, as_typed};
use crate::{
    model::{Area, Key, MobileId, Position},
    protocol::{Failure, Form, Outcome, Report},
    rules::{
        refusals::has_power_over,
        spawning,
        staff_templates::{
            self, SpawnsInForce,
            state::{StaffEntry, TemplateId},
        },
        verb::{self, HelpTopic, Verb, VerbInput},
    },
    world::{VIEW_RANGE, World},
};

crate::messages! {
    TAKEN("spawner-taken") = "There is a spawner { $name } already. Type `#spawner edit { $name }`.";
    UNKNOWN("spawner-unknown") = "There is no spawner { $name } on this facet. Type `#spawner` for a list.";
    IN_FILES("spawner-in-files") = "{ $name } is in the files. To stop it, edit it so that it keeps 0.";
    OVER("spawner-over-limit") = "{ $label } can be { $most } at most.";
    SAVED("spawner-saved") = "The spawner { $name } is saved.";
    BARREN("spawner-barren") = "Nothing has come yet. Either spawns are turned off, or there is no room in its area.";
    REMOVED("spawner-removed") = "The spawner { $name } is removed, with what it had put out.";
    RESTORED("spawner-restored") = "The spawner { $name } is as the files have it again.";
    NONE("spawner-none") = "There is no spawner in view, and staff have made none. Type `#spawner add NAME`.";
    LIST_TITLE("spawner-list-title") = "Spawners in view, and those of the staff";
    KINDS_COLUMN("spawner-kinds-column") = "Of";
    COUNT_COLUMN("spawner-count-column") = "Has";
    PLACE_COLUMN("spawner-place-column") = "At";
    TITLE("spawner-title") = "The spawner { $name }";
    KINDS("spawner-kinds-label") = "Templates of creatures or items";
    COUNT("spawner-count-label") = "How many to keep";
    LEAST_WAIT("spawner-least-wait-label") = "Least minutes until another comes";
    MOST_WAIT("spawner-most-wait-label") = "Most minutes until another comes";
    RADIUS("spawner-radius-label") = "Tiles around you";
    NEW_RADIUS("spawner-new-radius-label") = "To move it here, tiles around you";
}

const MAX_COUNT: u32 = 100;
const MAX_RADIUS: u16 = 100;
const MAX_KINDS_CHARS: usize = 200;
const MAX_NUMBER_CHARS: usize = 20;
const KIND_KEYS: [&str; 3] = ["mobile_ids", "npc_list_ids", "item_ids"];

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF.verb(
    &["#spawner", "#spawners"],
    "#spawner [add|edit|remove NAME]",
    "Places a spawner around you, changes one or removes it. Alone, it lists them.",
    spawner,
)];

/// What is typed in the form.
struct Draft {
    kinds: String,
    count: String,
    least_wait: String,
    most_wait: String,
    /// Empty leaves it where it is.
    radius: String,
}

fn spawner(world: &mut World, player: MobileId, input: VerbInput) -> Outcome {
    let here = world.position_of(player)?;
    if input.is_empty() {
        return list(world, player, here);
    }
    let (action, name) = input.first()?;
    let id = TemplateId::Spawn(here.facet, drafts::template_name(name)?);
    match (action.text.to_lowercase().as_str(), current_keys(world, &id)) {
        ("add", None) => {
            let [kinds, count, least_wait, most_wait, radius] = ["", "3", "5", "10", "5"].map(String::from);
            ask(world, player, id, here, &Draft { kinds, count, least_wait, most_wait, radius })
        }
        ("add", Some(_)) => Err(TAKEN.with("name", id.name()).into()),
        ("edit", Some(keys)) => ask(world, player, id, here, &draft_of(&keys)),
        ("remove", Some(_)) => remove(world, player, &id),
        ("edit" | "remove", None) => Err(UNKNOWN.with("name", id.name()).into()),
        _ => Err(input.misused()),
    }
}

fn current_keys(world: &World, id: &TemplateId) -> Option<Table> {
    let in_files = staff_templates::keys_in_files(world, id);
    let Some(entry) = staff_templates::entry(world, id) else { return in_files };
    let mut keys = in_files.filter(|_| entry.amends).unwrap_or_default();
    keys.extend(entry.keys.clone());
    Some(keys)
}

fn kinds_of(keys: &Table) -> String {
    KIND_KEYS.iter().map(|key| as_typed(keys, key)).filter(|ids| !ids.is_empty()).join(", ")
}

fn draft_of(keys: &Table) -> Draft {
    Draft {
        kinds: kinds_of(keys),
        count: as_typed(keys, "max"),
        least_wait: as_typed(keys, "min_minutes"),
        most_wait: as_typed(keys, "max_minutes"),
        radius: String::new(),
    }
}

fn ask(world: &mut World, player: MobileId, id: TemplateId, here: Position, draft: &Draft) -> Outcome {
    let is_placed = current_keys(world, &id).is_some();
    let form = Form::new(TITLE.with("name", id.name()))
        .field(KINDS, drafts::line(&draft.kinds, MAX_KINDS_CHARS.max(draft.kinds.len()), false))
        .field(COUNT, drafts::line(&draft.count, MAX_NUMBER_CHARS, false))
        .field(LEAST_WAIT, drafts::line(&draft.least_wait, MAX_NUMBER_CHARS, false))
        .field(MOST_WAIT, drafts::line(&draft.most_wait, MAX_NUMBER_CHARS, false))
        .field(if is_placed { NEW_RADIUS } else { RADIUS }, drafts::line(&draft.radius, MAX_NUMBER_CHARS, is_placed));
    world.ask(player, form.submit(SAVE), move |world, answer| {
        has_power_over(world, player, player)?;
        let [kinds, count, least_wait, most_wait, radius] = std::array::from_fn(|field| answer.text(field).to_owned());
        let draft = Draft { kinds, count, least_wait, most_wait, radius };
        let saved = save(world, player, &id, here, &draft);
        if saved.is_err() {
            world.tell_if_refused(player, saved);
            return ask(world, player, id, here, &draft);
        }
        Ok(())
    })
}

fn save(world: &mut World, player: MobileId, id: &TemplateId, here: Position, draft: &Draft) -> Outcome {
    let mut keys = current_keys(world, id).unwrap_or_default();
    if draft.kinds != kinds_of(&keys) {
        set_kinds(world, &mut keys, &draft.kinds);
    }
    let count: u32 = verb::number(&draft.count)?;
    OVER.with("label", COUNT)
        .with("most", MAX_COUNT)
        .when(count > MAX_COUNT && draft.count != as_typed(&keys, "max"))?;
    keys.insert("max".into(), count.into());
    keys.insert("min_minutes".into(), minutes(&draft.least_wait)?);
    keys.insert("max_minutes".into(), minutes(&draft.most_wait)?);
    if !draft.radius.is_empty() {
        let radius: u16 = verb::number(&draft.radius)?;
        OVER.with("label", RADIUS).with("most", MAX_RADIUS).when(radius > MAX_RADIUS)?;
        keys.insert("areas".into(), Value::try_from([Area::around(here, radius)]).map_err(Failure::fault)?);
        keys.insert("z".into(), here.z.into());
    }
    let entry = entry_for(world, id, keys);
    staff_templates::save(world, player, id, entry)?;
    spawning::restock(world, &id.key())?;
    world.tell(player, SAVED.with("name", id.name()));
    if count > 0 && spawning::population(world, &id.key()) == 0 {
        world.tell(player, BARREN);
    }
    Ok(())
}

/// An id that is unknown counts as a creature's, so that the check names the nearest.
fn set_kinds(world: &World, keys: &mut Table, typed: &str) {
    let (mut mobiles, mut lists, mut items) = (Vec::new(), Vec::new(), Vec::new());
    for id in drafts::ids_in(typed) {
        let is_mobile = world.content.mobiles.contains_key(id.as_str());
        if !is_mobile && world.content.npc_lists.contains_key(id.as_str()) {
            lists.push(id);
        } else if !is_mobile && world.content.items.contains_key(id.as_str()) {
            items.push(id);
        } else {
            mobiles.push(id);
        }
    }
    for (key, ids) in KIND_KEYS.into_iter().zip([mobiles, lists, items]) {
        if !ids.is_empty() || keys.contains_key(key) {
            keys.insert(key.into(), ids.into());
        }
    }
}

fn minutes(typed: &str) -> Outcome<Value> {
    verb::number::<i64>(typed).map(Value::from).or_else(|_| verb::number::<f64>(typed).map(Value::from))
}

/// Of a spawn that began in the files, only what differs is kept, so that the rest still follows them.
fn entry_for(world: &World, id: &TemplateId, mut keys: Table) -> StaffEntry {
    let began_in_files = staff_templates::entry(world, id).is_none_or(|entry| entry.amends);
    let Some(in_files) = staff_templates::keys_in_files(world, id).filter(|_| began_in_files) else {
        return StaffEntry { keys, amends: false };
    };
    keys.retain(|key, value| in_files.get(key) != Some(&*value));
    StaffEntry { keys, amends: true }
}

fn remove(world: &mut World, player: MobileId, id: &TemplateId) -> Outcome {
    IN_FILES.with("name", id.name()).when(staff_templates::entry(world, id).is_none())?;
    staff_templates::forget(world, id);
    spawning::restock(world, &id.key())?;
    let news = if world.content.spawns.contains_key(&id.key()) { RESTORED } else { REMOVED };
    world.tell(player, news.with("name", id.name()));
    Ok(())
}

fn list(world: &mut World, player: MobileId, here: Position) -> Outcome {
    let (spawns, view) = (SpawnsInForce::of(world), Area::around(here, VIEW_RANGE));
    let mut ids: BTreeSet<_> = staff_templates::entries(world).map(|(id, _)| id.clone()).collect();
    for (region, spawn) in spawns.iter() {
        if spawn.facet == here.facet && spawn.areas.iter().any(|area| area.overlaps(&view)) {
            ids.extend(region.split_once('/').map(|(_, name)| TemplateId::Spawn(here.facet, Key::from(name))));
        }
    }
    let mut rows = Vec::new();
    for id in ids {
        let TemplateId::Spawn(facet, name) = &id else { continue };
        let (region, keys) = (id.key(), current_keys(world, &id).unwrap_or_default());
        let area = spawns.get(&region).and_then(|spawn| spawn.areas.first());
        let centre = area.map(|area| format!("{} {} ", area.x1.midpoint(area.x2), area.y1.midpoint(area.y2)));
        rows.push([
            name.to_string(),
            kinds_of(&keys),
            format!("{}/{}", spawning::population(world, &region), as_typed(&keys, "max")),
            format!("{}{facet}", centre.unwrap_or_default()),
            drafts::origin(world, &id).into(),
        ]);
    }
    NONE.when(rows.is_empty())?;
    let columns = [NAME_COLUMN, KINDS_COLUMN, COUNT_COLUMN, PLACE_COLUMN, ORIGIN_COLUMN];
    world.show_report(player, Report::new(LIST_TITLE).table(columns, rows));
    Ok(())
}
