//! `#export`: all that staff have made in the game, as the files of an overlay. The host writes them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::{
    model::{EntityId, Key, MobileId, Power, Prop, Quality},
    protocol::{Failure, Outcome},
    rules::{
        servants::{self, duties::CROWN_QUALITY, state::Task, tasks},
        spawning,
        staff_templates::{self, TemplateFile, state::StaffEntry},
        verb::{HelpTopic, Requirement, Verb, VerbInput},
    },
    world::{HostRequest, World},
};

crate::messages! {
    NOTHING("staff-export-nothing") = "Staff have made nothing that the files do not have.";
    SET_ASIDE("staff-export-set-aside") = "{ $name } no longer fits the files. Edit it or remove it first.";
}

const FIXTURES: &str = "templates/fixtures/";

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF
    .verb(&["#export"], "#export", "Writes the staff's spawners, missions and servants as an overlay.", export)
    .requiring(Requirement::Power(Power::Archangel))];

fn export(world: &mut World, by: MobileId, _: VerbInput) -> Outcome {
    world.request(HostRequest::Operate { by, operation: "export", argument: String::new() });
    Ok(())
}

/// The text of each file, by its path in a shard.
pub fn overlay(world: &mut World) -> Outcome<BTreeMap<String, String>> {
    let mut files = Vec::new();
    for (id, entry) in staff_templates::entries(world) {
        SET_ASIDE.with("name", id.key()).unless(staff_templates::is_in_force(world, id))?;
        files.push(TemplateFile::of(id, entry));
    }
    files.extend(changed_fixtures(world)?);
    for servant in summoned_servants(world) {
        files.push(new_fixture(world, servant)?);
    }
    NOTHING.when(files.is_empty())?;
    Ok(files.into_iter().map(|file| (file.path, file.text)).collect())
}

/// An amendment for each servant of the files whose tasks are no longer as the files have them. One entry serves both
/// facets, and if both have been changed it follows Trammel's.
fn changed_fixtures(world: &World) -> Outcome<Vec<TemplateFile>> {
    let entry_id = |id: &Key| id.split_once('/').map_or(id.as_str(), |(_, name)| name).to_owned();
    let (mut amendments, mut replaced) = (BTreeMap::new(), Vec::<&Prop>::new());
    for (id, fixture) in &world.content.fixtures {
        let standing = world.tables.spawning.fixture(id).and_then(EntityId::mobile);
        let Some(record) = standing.and_then(|servant| servants::record(world, servant).ok()) else { continue };
        let (tasks, in_files) = (written_tasks(world, record.tasks())?, fixture.props.get("tasks"));
        if in_files != Some(&tasks) {
            amendments.insert(entry_id(id), tasks);
            replaced.extend(in_files);
        }
    }
    // Those with the same tasks may inherit them, and must not inherit the change.
    for (id, fixture) in &world.content.fixtures {
        if let Some(tasks) = fixture.props.get("tasks").filter(|tasks| replaced.contains(tasks)) {
            amendments.entry(entry_id(id)).or_insert_with(|| tasks.clone());
        }
    }
    amendments.into_iter().map(|(id, tasks)| fixture_file(&id, json!({ "props.tasks": tasks }), true)).collect()
}

/// The crown's servants that have a task and are no fixtures.
fn summoned_servants(world: &World) -> BTreeSet<MobileId> {
    let mut summoned = BTreeSet::new();
    for kind in tasks::kinds(world) {
        summoned.extend(tasks::holders(world, kind.listing().name));
    }
    for fixture in world.tables.spawning.fixtures().filter_map(EntityId::mobile) {
        summoned.remove(&fixture);
    }
    summoned.retain(|&servant| servants::record(world, servant).is_ok_and(|record| record.is_crown_paid()));
    summoned
}

/// If the overlay is added to this same world, the servant stands for its fixture, and gets no twin.
fn new_fixture(world: &mut World, servant: MobileId) -> Outcome<TemplateFile> {
    let (mobile, record) = (world.mobile(servant)?, servants::record(world, servant)?);
    let (name, spot) = (format!("staff_servant_{}", servant.0), record.spot());
    let keys = json!({
        "mobile": mobile.template, "name": mobile.name, "facing": mobile.facing,
        "facet": spot.facet, "x": spot.x, "y": spot.y, "z": spot.z,
        "props.kingdom": record.kingdom(), "props.tasks": written_tasks(world, record.tasks())?,
    });
    spawning::add_stand_in(world, spot.facet, &name, servant.into());
    fixture_file(&name, keys, false)
}

fn fixture_file(name: &str, keys: Prop, amends: bool) -> Outcome<TemplateFile> {
    let keys = toml::Table::try_from(keys).map_err(Failure::fault)?;
    Ok(TemplateFile::new(FIXTURES, "fixture", name, &StaffEntry { keys, amends }))
}

/// As a fixture has them in `props.tasks`.
fn written_tasks(world: &World, tasks: &[Task]) -> Outcome<Prop> {
    let mut all = Vec::new();
    for task in tasks {
        let mut written = json!({ "type": task.kind });
        if task.quality != Quality::clamped(CROWN_QUALITY) {
            written["quality"] = json!(task.quality);
        }
        if !task.data.is_empty() {
            written["data"] = json!(task.data);
        }
        let mut lines = Vec::new();
        for line in &task.lines {
            let mut terms = json!(line.terms);
            terms["container"] = json!(world.item(line.container)?.template);
            lines.push(terms);
        }
        if !lines.is_empty() {
            written["lines"] = lines.into();
        }
        all.push(written);
    }
    Ok(all.into())
}
