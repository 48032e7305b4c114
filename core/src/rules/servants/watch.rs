//! A servant keeps watch on its containers: it drops those that stray, and says who may touch the rest.

use super::{
    duties,
    records::{record, tell_employer},
    stations::{RANGE, is_anothers, is_near, keeper_of},
    tasks,
    visit::ServantVisit,
};
use crate::{
    model::{ItemId, MobileId},
    protocol::Outcome,
    rules::{
        module::ItemAccess,
        refusals::{ARMS_LENGTH, alive, in_reach},
    },
    world::{RootPlace, World},
};

crate::messages! {
    GUARDED("servants-container-guarded") =
        "That is in the care of { $servant }. Only the owner of the contract may touch it.";
    DROPPED("servants-line-dropped") = "{ $servant } has dropped a line of the { $task } task, because { $cause }.";
    DROPPED_ALL("servants-task-dropped") = "{ $servant } has dropped the whole { $task } task, because { $cause }.";
    CAUSE_PADLOCK("servants-cause-padlock") = "{ $container } has another's padlock";
    CAUSE_DESTROYED("servants-cause-destroyed") = "its container was destroyed";
    CAUSE_TOO_FAR("servants-cause-too-far") = "{ $container } is more than { $range } { $range ->
        [one] tile
       *[other] tiles
    } away";
}

/// An item has been moved or destroyed.
pub(super) fn moved(world: &mut World, item: ItemId) -> Outcome {
    let Some(servant) = keeper_of(world, item) else { return Ok(()) };
    drop_strays(world, servant)
}

/// Drops each line whose container is gone, too far or another's. A carried one is where its bearer is.
pub(super) fn drop_strays(world: &mut World, servant: MobileId) -> Outcome {
    let here = world.position_of(servant)?;
    for task in record(world, servant)?.tasks.clone() {
        let mut left = task.lines.len();
        for container in task.lines.iter().map(|line| line.container) {
            let cause = match world.position_of(container) {
                _ if is_anothers(world, servant, container) => {
                    CAUSE_PADLOCK.with("container", world.definite_name(container))
                }
                Ok(at) if is_near(at, RANGE, here) => continue,
                _ if world.item(container).is_err() => CAUSE_DESTROYED,
                _ => CAUSE_TOO_FAR.with("container", world.definite_name(container)).with("range", RANGE),
            };
            left -= 1;
            duties::change(world, servant, |tasks| {
                for same in tasks.iter_mut().filter(|it| it.id == task.id) {
                    same.lines.retain(|line| line.container != container);
                }
                tasks.retain(|it| it.id != task.id || !it.lines.is_empty());
            })?;
            let news = if left == 0 { DROPPED_ALL } else { DROPPED };
            tell_employer(
                world,
                servant,
                news.with("servant", world.definite_name(servant)).with("task", &task.kind).with("cause", cause),
            );
        }
    }
    Ok(())
}

/// Keeps strangers from a servant's containers, from what is in them, and from carrying off a rack that holds one.
/// A customer whom a task lets in is let past the employer's padlock too.
pub(super) fn access(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
    let Ok(RootPlace::Ground(..)) = world.root(item) else { return None };
    let inner = if need == ItemAccess::Take { world.contents_within(item) } else { Vec::new() };
    let mut is_customer = false;
    for container in [item].into_iter().chain(world.containers_of(item)).chain(inner) {
        let Some(servant) = keeper_of(world, container) else { continue };
        let visit = ServantVisit { player, servant };
        let mut using = tasks::known(world, servant);
        using.retain(|(_, task)| task.lines.iter().any(|line| line.container == container));
        let answer = using.iter().find_map(|(kind, _)| kind.access(world, visit, item, need));
        is_customer |= answer.is_some();
        if let Err(refusal) = answer.unwrap_or_else(|| may_handle(world, visit, need)) {
            return Some(Err(refusal));
        }
    }
    if !is_customer {
        return None;
    }
    Some(alive(world, player).and_then(|()| in_reach(world, player, item, ARMS_LENGTH)))
}

/// The officers of a guild that holds the servant may look and restock, but take nothing.
fn may_handle(world: &World, visit: ServantVisit, need: ItemAccess) -> Outcome {
    let is_allowed = if need == ItemAccess::Take { visit.is_employer(world) } else { visit.is_master(world) };
    GUARDED.with("servant", world.definite_name(visit.servant)).unless(is_allowed || visit.is_staff(world))?;
    visit.may_command(world)
}
