//! Edit Tasks: a servant's tasks as TOML text, for staff.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::{duties, labels, records::record, state::Task, stations, tasks, visit::ServantVisit};
use crate::{
    protocol::{Failure, FieldKind, Form, Outcome},
    world::World,
};

crate::messages! {
    STAFF_ONLY("servants-editing-staff-only") = "Only a game master may edit tasks.";
    HOW("servants-editing-help") =
        "Update writes this text back. Reload discards your edits and reads the tasks again.";
    UNWRITABLE("servants-editing-unwritable") = "These tasks cannot be shown as text: { $error }.";
    BROKEN("servants-editing-error") = "Nothing is changed. Line { $line }, column { $column }: { $cause }";
    SAME_ID("servants-editing-same-id") = "Two tasks have the id { $id }.";
    SAME_TYPE("servants-editing-same-type") = "All the lines of a { $kind } belong in one task.";
    NO_LINES("servants-editing-no-lines") = "A { $kind } task has no lines.";
    STALE("servants-editing-stale") = "Nothing is changed, because the tasks have changed since you opened them.";
    UPDATED("servants-editing-updated") = "{ $servant } now has { $count } { $count ->
        [one] task
       *[other] tasks
    }.";
    EDITING_FIELD("servants-editing-field") = "Tasks";
    EDITING_UPDATE("servants-editing-update") = "Update";
    EDITING_RELOAD("servants-editing-reload") = "Reload";
}

const MAX_CHARS: usize = 60_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "T: Deserialize<'de>"))]
struct Document<T> {
    #[serde(default)]
    task: Vec<T>,
}

pub(super) fn open(world: &mut World, visit: ServantVisit) -> Outcome {
    let held = record(world, visit.servant)?.tasks.clone();
    let text = toml::to_string(&Document { task: held.clone() }).map_err(|error| UNWRITABLE.with("error", error))?;
    show(world, visit, held, text)
}

fn show(world: &mut World, visit: ServantVisit, held: Vec<Task>, initial: String) -> Outcome {
    STAFF_ONLY.unless(visit.is_staff(world))?;
    let text = FieldKind::Text { max_chars: MAX_CHARS, initial, many_lines: true, may_be_empty: true };
    let form = Form::new(labels::EDIT_TASKS)
        .paragraph(HOW)
        .field(EDITING_FIELD, text)
        .choice(labels::ACTION, [EDITING_UPDATE, EDITING_RELOAD]);
    world.ask(visit.player, form, move |world, answer| {
        STAFF_ONLY.unless(visit.is_staff(world))?;
        if answer.choice(1) == 1 {
            return open(world, visit);
        }
        STALE.unless(record(world, visit.servant)?.tasks == held)?;
        match parse(world, visit, answer.text(0), &held) {
            Ok(edited) => {
                let count = edited.len();
                duties::change(world, visit.servant, |tasks| *tasks = edited)?;
                world.tell(
                    visit.player,
                    UPDATED.with("servant", world.definite_name(visit.servant)).with("count", count),
                );
                Ok(())
            }
            Err(failure) => {
                world.tell_if_refused::<()>(visit.player, Err(failure));
                // The text comes back as it was typed, so that one slip does not cost the whole edit.
                show(world, visit, held, answer.text(0).to_owned())
            }
        }
    })
}

/// A task that is as it was needs no check, and so one of an unknown type can stay.
fn parse(world: &World, visit: ServantVisit, text: &str, held: &[Task]) -> Outcome<Vec<Task>> {
    let document: Document<Spanned<Task>> =
        toml::from_str(text).map_err(|error| broken(text, error.span().unwrap_or_default().start, error.message()))?;
    let mut edited: Vec<Task> = Vec::new();
    for entry in document.task {
        let (start, task) = (entry.span().start, entry.into_inner());
        let checked = fits_among(&task, &edited)
            .and_then(|()| if held.contains(&task) { Ok(()) } else { check(world, visit, &task) });
        checked.map_err(|failure| broken(text, start, &failure.to_string()))?;
        edited.push(task);
    }
    Ok(edited)
}

fn fits_among(task: &Task, others: &[Task]) -> Outcome {
    SAME_ID.with("id", task.id).when(task.id != 0 && others.iter().map(|other| other.id).contains(&task.id))?;
    SAME_TYPE
        .with("kind", &task.kind)
        .when(!task.lines.is_empty() && others.iter().any(|other| other.kind == task.kind))
}

fn check(world: &World, visit: ServantVisit, task: &Task) -> Outcome {
    let kind = tasks::kind(world, &task.kind)?;
    kind.check(world, task)?;
    NO_LINES.with("kind", &task.kind).when(!task.lines.is_empty() && kind.line_identity().is_none())?;
    for line in &task.lines {
        stations::may_keep(world, visit.servant, line.container)?;
    }
    Ok(())
}

fn broken(text: &str, at: usize, cause: &str) -> Failure {
    let before = &text[..text.floor_char_boundary(at)];
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count();
    BROKEN.with("line", before.matches('\n').count() + 1).with("column", column + 1).with("cause", cause).into()
}
