//! `#mission`: writing a mission, and giving it to a servant.

use std::collections::BTreeSet;

use serde_json::json;

use super::{
    drafts::{self, NAME_COLUMN, ORIGIN_COLUMN},
    mission_drafts::MissionDraft,
};
use crate::{
    model::{Key, MobileId, Quality},
    protocol::{Outcome, Report},
    rules::{
        missions, naming,
        refusals::has_power_over,
        servants::{
            self,
            duties::{self, CROWN_QUALITY},
            state::Task,
            tasks,
        },
        staff_templates::{
            self,
            state::{StaffEntry, TemplateId},
        },
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    TAKEN("staff-mission-taken") = "There is a mission { $name } already.";
    NOT_OF_STAFF("staff-mission-not-of-staff") = "Staff have written no mission { $name }. Type `#mission` for a list.";
    SAVED("staff-mission-saved") =
        "The mission { $name } is saved. `#mission give { $name } to SERVANT` has it offered.";
    REMOVED("staff-mission-removed") = "The mission { $name } is removed, and no servant offers it.";
    RESTORED("staff-mission-restored") = "The mission { $name } is as the files have it again.";
    GIVEN("staff-mission-given") = "{ $servant } now offers the mission \"{ $mission }\".";
    OFFERED_ALREADY("staff-mission-offered-already") = "{ $servant } offers that mission already.";
    LIST_TITLE("staff-mission-list-title") = "Missions";
    TITLE_COLUMN("staff-mission-title-column") = "Title";
}

/// The type of the task by which a servant offers a mission.
const MISSION_TASK: &str = "mission";

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF.verb(
    &["#mission", "#missions"],
    "#mission [add|edit|remove NAME] | #mission give NAME to SERVANT",
    "Writes a mission, changes or removes one, or has a servant offer it. Alone, it lists them.",
    mission,
)];

fn mission(world: &mut World, player: MobileId, input: VerbInput) -> Outcome {
    if input.is_empty() {
        list(world, player);
        return Ok(());
    }
    let (action, rest) = input.first()?;
    if action.is("give") {
        let (name, servant) = rest.around(&["to"])?;
        return give(world, player, &drafts::template_name(name)?, servant.text);
    }
    let name = drafts::template_name(rest)?;
    let id = TemplateId::Mission(name.clone());
    let draft = staff_templates::entry(world, &id).map(|entry| MissionDraft::from_keys(&entry.keys));
    match (action.text.to_lowercase().as_str(), draft) {
        ("add", None) if missions::mission(world, &name).is_err() => ask(world, player, id, &MissionDraft::default()),
        ("add", _) => Err(TAKEN.with("name", name).into()),
        ("edit", Some(draft)) => ask(world, player, id, &draft),
        ("remove", Some(_)) => remove(world, player, &id),
        ("edit" | "remove", None) => Err(NOT_OF_STAFF.with("name", name).into()),
        _ => Err(input.misused()),
    }
}

fn ask(world: &mut World, player: MobileId, id: TemplateId, draft: &MissionDraft) -> Outcome {
    world.ask(player, draft.form(id.name()), move |world, answer| {
        has_power_over(world, player, player)?;
        let draft = MissionDraft::from_answer(&answer);
        let entry = draft.keys().map(|keys| StaffEntry { keys, amends: false });
        let saved = entry.and_then(|entry| staff_templates::save(world, player, &id, entry));
        if saved.is_err() {
            world.tell_if_refused(player, saved);
            return ask(world, player, id, &draft);
        }
        world.tell(player, SAVED.with("name", id.name()));
        Ok(())
    })
}

fn offers(task: &Task, mission: &str) -> bool {
    task.kind == MISSION_TASK && task.data.get("mission").is_some_and(|offered| offered == mission)
}

/// Players ask for it by its title.
fn give(world: &mut World, player: MobileId, mission: &Key, servant: &str) -> Outcome {
    let title = missions::mission(world, mission)?.name.clone();
    let servant = naming::mobile(world, player, servant, |_, it| it.servant.is_some())?;
    let name = world.definite_name(servant);
    let is_offered = servants::record(world, servant)?.tasks().iter().any(|task| offers(task, mission));
    OFFERED_ALREADY.with("servant", &name).when(is_offered)?;
    let data = json!({ "subject": title, "mission": mission });
    duties::add(world, servant, MISSION_TASK, Quality::clamped(CROWN_QUALITY), &data)?;
    world.tell(player, GIVEN.with("servant", name).with("mission", title));
    Ok(())
}

fn remove(world: &mut World, player: MobileId, id: &TemplateId) -> Outcome {
    let is_in_files = world.content.missions.missions.contains_key(id.name());
    if !is_in_files {
        withdraw(world, id.name())?;
    }
    staff_templates::forget(world, id);
    world.tell(player, if is_in_files { RESTORED } else { REMOVED }.with("name", id.name()));
    Ok(())
}

/// Takes it from each servant that offers it, which calls it off for those who are on it.
fn withdraw(world: &mut World, mission: &str) -> Outcome {
    for servant in tasks::holders(world, MISSION_TASK).collect::<Vec<_>>() {
        if servants::record(world, servant)?.tasks().iter().any(|task| offers(task, mission)) {
            duties::change(world, servant, |tasks| tasks.retain(|task| !offers(task, mission)))?;
        }
    }
    Ok(())
}

fn list(world: &mut World, player: MobileId) {
    let mut ids: BTreeSet<_> = staff_templates::entries(world).map(|(id, _)| id.clone()).collect();
    ids.extend(world.content.missions.missions.keys().cloned().map(TemplateId::Mission));
    let mut rows = Vec::new();
    for id in ids {
        let TemplateId::Mission(name) = &id else { continue };
        let title = staff_templates::mission(world, name).map(|mission| mission.name.clone());
        rows.push([name.to_string(), title.unwrap_or_default(), drafts::origin(world, &id).into()]);
    }
    world.show_report(player, Report::new(LIST_TITLE).table([NAME_COLUMN, TITLE_COLUMN, ORIGIN_COLUMN], rows));
}
