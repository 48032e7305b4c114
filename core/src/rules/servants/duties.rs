//! Changing a servant's tasks.

use serde::Serialize;

use super::{
    payroll,
    records::record_mut,
    state::Task,
    stations,
    tasks::{data::write, find, kind, known},
    townsfolk,
};
use crate::{
    model::{Key, MobileId, Quality},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    PLAIN_TITLE("servants-plain-title") = "the servant";
}

/// Of a task that no paper began.
pub const CROWN_QUALITY: i64 = 100;

/// Gives a servant a task with no paper and no regard to its capacity.
pub fn add(world: &mut World, servant: MobileId, name: &str, quality: Quality, data: &impl Serialize) -> Outcome {
    let task = Task { id: 0, kind: name.into(), quality, data: write(data)?, lines: Vec::new() };
    kind(world, name)?.check(world, &task)?;
    change(world, servant, |tasks| tasks.push(task))
}

pub(super) fn remove(world: &mut World, servant: MobileId, id: u32) -> Outcome {
    find(world, servant, id)?;
    change(world, servant, |tasks| tasks.retain(|task| task.id != id))
}

/// The one way that a servant's tasks change. It keeps ids, containers, the title and the payroll in step.
pub fn change(world: &mut World, servant: MobileId, edit: impl FnOnce(&mut Vec<Task>)) -> Outcome {
    let record = record_mut(world, servant)?;
    let before = record.tasks.clone();
    edit(&mut record.tasks);
    record.last_task_id = record.tasks.iter().map(|task| task.id).fold(record.last_task_id, u32::max);
    for task in record.tasks.iter_mut().filter(|task| task.id == 0) {
        record.last_task_id = record.last_task_id.saturating_add(1);
        task.id = record.last_task_id;
    }
    let after = record.tasks.clone();
    replace(world, servant, &before, &after);
    retitle(world, servant)?;
    townsfolk::expect_callers(world, servant);
    payroll::enrol(world, servant)
}

pub(super) fn replace(world: &mut World, servant: MobileId, before: &[Task], after: &[Task]) {
    stations::reindex(world, servant, before, after);
    for task in before {
        world.tables.servants.holders.remove(&(task.kind.clone(), servant));
    }
    for task in after {
        world.tables.servants.holders.insert((task.kind.clone(), servant), ());
    }
    for old in before.iter().filter(|old| !after.contains(old)) {
        let for_good = !after.iter().any(|new| (new.id, &new.kind) == (old.id, &old.kind));
        if let Ok(kind) = kind(world, &old.kind) {
            kind.on_removed(world, servant, old, for_good);
        }
    }
    for new in after.iter().filter(|new| !before.contains(new)) {
        if let Ok(kind) = kind(world, &new.kind) {
            kind.on_added(world, servant, new);
        }
    }
}

fn retitle(world: &mut World, servant: MobileId) -> Outcome {
    let mobile = world.mobile(servant)?;
    let earned = known(world, servant)
        .iter()
        .find_map(|(kind, _)| kind.title(mobile.sex))
        .map(|title| Key::from(title.to_string()));
    let title = earned.or_else(|| world.mobile_template(mobile).title.clone());
    let title = title.unwrap_or_else(|| PLAIN_TITLE.to_string().into());
    world.mobile_mut(servant)?.title = Some(title);
    Ok(())
}
