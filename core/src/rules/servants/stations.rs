//! The containers that servants work from, and where they may stand.

use std::collections::BTreeSet;

use super::{records::record, state::Task, visit::ServantVisit};
use crate::{
    model::{ItemId, ItemPlace, MobileId, Position},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    NOT_TO_HAND("servants-container-unavailable") = "The container { $container } is more than { $range } { $range ->
        [one] tile
       *[other] tiles
    } away, or is another servant's.";
}

pub(super) const RACK: &str = "barrel_rack";
pub(super) const WINE_BARREL: &str = "wine_barrel";
/// How far from the servant a container may be moved, in tiles.
pub(super) const RANGE: u16 = 5;
/// A height this far off is another floor.
const STOREY: u8 = 16;

/// The servant that works from a container.
pub fn keeper_of(world: &World, container: ItemId) -> Option<MobileId> {
    world.tables.servants.stations.get(&container).copied()
}

pub(super) fn is_near(one: Position, tiles: u16, other: Position) -> bool {
    one.is_within(tiles, other) && one.z.abs_diff(other.z) < STOREY
}

/// Where a container stands, if it is on the ground or in a rack that is.
fn stands_at(world: &World, container: ItemId) -> Option<Position> {
    match world.item(container).ok()?.place {
        ItemPlace::Ground(at) => Some(at),
        ItemPlace::Inside(rack, _) if world.is_a(rack, RACK) => stands_at(world, rack),
        _ => None,
    }
}

/// Nothing is served from a container that someone is carrying.
pub(super) fn is_standing(world: &World, container: ItemId) -> bool {
    stands_at(world, container).is_some()
}

/// Whether it, or its rack, bears the padlock of someone other than the employer.
pub(super) fn is_anothers(world: &World, servant: MobileId, container: ItemId) -> bool {
    let Some(employer) = record(world, servant).ok().and_then(|it| it.employer) else { return false };
    let mut around = [container].into_iter().chain(world.containers_of(container));
    around.any(|id| world.item(id).is_ok_and(|it| it.keyholder().is_some_and(|owner| owner != employer)))
}

/// Whether a line about this container could be the servant's.
pub(super) fn may_keep(world: &World, servant: MobileId, container: ItemId) -> Outcome {
    let is_free = keeper_of(world, container).is_none_or(|keeper| keeper == servant);
    let is_in_range = is_near(world.position_of(container)?, RANGE, world.position_of(servant)?);
    NOT_TO_HAND.with("container", container).with("range", RANGE).unless(is_free && is_in_range)
}

/// Those that suit a task, and that it could begin to work from. Another servant's, another player's and the town's
/// own are left out.
pub(super) fn on_tile(world: &World, visit: ServantVisit, suits: impl Fn(ItemId) -> bool) -> Vec<ItemId> {
    let Ok(here) = world.position_of(visit.servant) else { return Vec::new() };
    let is_free = |id: ItemId| match keeper_of(world, id) {
        Some(keeper) => keeper == visit.servant,
        None => visit.is_staff(world) || world.item(id).is_ok_and(|item| !item.details().fixed),
    };
    let all = world.items_near(here, 0).into_iter().flat_map(|id| [id].into_iter().chain(world.contents_within(id)));
    all.filter(|&id| stands_at(world, id).is_some_and(|at| is_near(at, 0, here)))
        .filter(|&id| suits(id) && is_free(id) && !is_anothers(world, visit.servant, id))
        .collect()
}

/// The containers that a servant has standing, each with its rack unless that holds anything else.
pub(super) fn furniture(world: &World, servant: MobileId) -> Outcome<BTreeSet<ItemId>> {
    let lines = record(world, servant)?.tasks.iter().flat_map(|task| &task.lines);
    let own: Vec<_> = lines.map(|line| line.container).filter(|&id| is_standing(world, id)).collect();
    let holds_only_own = |&rack: &ItemId| world.contents_within(rack).iter().all(|id| own.contains(id));
    Ok(own.iter().map(|&id| world.containers_of(id).next().filter(holds_only_own).unwrap_or(id)).collect())
}

pub(super) fn reindex(world: &mut World, servant: MobileId, before: &[Task], after: &[Task]) {
    let stations = &mut world.tables.servants.stations;
    for line in before.iter().flat_map(|task| &task.lines) {
        stations.remove(&line.container);
    }
    for line in after.iter().flat_map(|task| &task.lines) {
        stations.insert(line.container, servant);
    }
}
