//! The list that each player last saw, so that a seller's owner cannot change the terms under a typed line.

use crate::{model::MobileId, rules::servants::visit::ServantVisit, world::World};

pub(super) enum Quote {
    /// The player has read no list of this seller's. Or a line of it has gone, so a name may now mean a worse deal.
    Unseen,
    Seen,
    /// It was not on the list that the player read.
    Changed,
}

/// The player has just read the prices of these consignments or orders.
pub(super) fn remember(world: &mut World, visit: ServantVisit, numbers: Vec<u32>) {
    world.tables.servants.quotes.insert(visit.player, (visit.servant, numbers));
}

pub fn forget(world: &mut World, player: MobileId) {
    world.tables.servants.quotes.remove(&player);
}

fn last_read(world: &World, visit: ServantVisit) -> Option<&[u32]> {
    let (seller, numbers) = world.tables.servants.quotes.get(&visit.player)?;
    if *seller == visit.servant { Some(numbers) } else { None }
}

pub(super) fn has_read(world: &World, visit: ServantVisit, number: u32) -> bool {
    last_read(world, visit).is_some_and(|numbers| numbers.contains(&number))
}

pub(super) fn of(world: &World, visit: ServantVisit, number: u32) -> Quote {
    let tables = &world.tables.servants;
    let is_listed = |&number: &u32| {
        tables.consignments.contains_key(&(visit.servant, number))
            || tables.orders.contains_key(&(visit.servant, number))
    };
    match last_read(world, visit) {
        Some(numbers) if !numbers.contains(&number) => Quote::Changed,
        Some(numbers) if numbers.iter().all(is_listed) => Quote::Seen,
        _ => Quote::Unseen,
    }
}
