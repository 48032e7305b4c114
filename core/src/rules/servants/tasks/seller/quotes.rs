//! The list that each player last saw, so that a seller's owner cannot change the terms under a typed line.

use crate::{
    model::MobileId,
    protocol::Outcome,
    rules::servants::{records::record, visit::ServantVisit},
    world::World,
};

pub(super) enum Quote {
    /// The player has not looked at this seller's lists.
    Unseen,
    Seen,
    /// It was listed or changed after the player looked.
    Changed,
}

pub(super) fn remember(world: &mut World, visit: ServantVisit) -> Outcome {
    let newest = record(world, visit.servant)?.last_listing;
    world.tables.servants.quotes.insert(visit.player, (visit.servant, newest));
    Ok(())
}

pub fn forget(world: &mut World, player: MobileId) {
    world.tables.servants.quotes.remove(&player);
}

pub(super) fn of(world: &World, visit: ServantVisit, number: u32) -> Quote {
    match world.tables.servants.quotes.get(&visit.player) {
        Some(&(seller, newest)) if seller == visit.servant && number <= newest => Quote::Seen,
        Some(&(seller, _)) if seller == visit.servant => Quote::Changed,
        _ => Quote::Unseen,
    }
}
