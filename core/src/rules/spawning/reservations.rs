//! A wild creature or a free hireling can be kept for one player for a while, so that nobody snatches or kills it first.

use std::time::Duration;

use super::state::Reservation;
use crate::{
    model::{Mobile, MobileId},
    protocol::Outcome,
    world::{Allegiance, World},
};

crate::messages! {
    RESERVED("spawning-reserved") = "{ $creature } is kept for { $player } just now.";
}

/// It never shortens a reservation that is in force.
pub fn reserve(world: &mut World, creature: MobileId, player: MobileId, span: Duration) -> Outcome {
    check_not_reserved(world, world.present(creature)?, player)?;
    let until = world.now() + span;
    if in_force(world, creature).is_some_and(|held| held.until >= until) {
        return Ok(());
    }
    world.tables.spawning.reservations.insert(creature, Reservation { player, until });
    world.after(span, move |world| {
        let reservations = &mut world.tables.spawning.reservations;
        if reservations.get(&creature).is_some_and(|held| held.until == until) {
            reservations.remove(&creature);
        }
        Ok(())
    });
    Ok(())
}

/// Nothing is kept for a player who has left.
fn in_force(world: &World, creature: MobileId) -> Option<&Reservation> {
    let held = world.tables.spawning.reservations.get(&creature)?;
    (world.now() < held.until && world.is_connected(held.player)).then_some(held)
}

/// Refuses a player who is not in the party of the one whom it is kept for.
pub fn check_not_reserved(world: &World, creature: &Mobile, player: MobileId) -> Outcome {
    let Some(held) = in_force(world, creature.id) else { return Ok(()) };
    let is_an_outsider = !matches!(world.stance(player, held.player), Allegiance::Own | Allegiance::Party);
    if creature.service.is_none() && is_an_outsider && !world.authority(player).is_staff() {
        let refusal = RESERVED.with("creature", creature.definite_name());
        return Err(refusal.with("player", world.definite_name(held.player)).into());
    }
    Ok(())
}
