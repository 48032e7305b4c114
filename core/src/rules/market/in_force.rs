//! Which market a world trades in: its own, or its cluster's.

use super::state::Warehouse;
use crate::{
    model::{Time, WallTime},
    rules::cluster,
    world::World,
};

pub(super) fn warehouse(world: &World) -> &Warehouse {
    if cluster::is_member(world) { &world.tables.market.copy } else { &world.tables.market.own }
}

/// The time by which lots age.
pub(super) fn now(world: &World) -> Time {
    if cluster::is_member(world) { as_time(cluster::clock(world)) } else { world.now() }
}

pub(super) fn as_time(database_time: WallTime) -> Time {
    Time(database_time.0.max(0) as u64 * 1000)
}
