//! Whose a creature is, and whom it listens to.

use super::state::Service;
use crate::{
    model::{Mobile, MobileId},
    protocol::{Failure, Outcome},
    rules::refusals::{TOO_FAR, alive},
    world::World,
};

crate::messages! {
    pub(super) NOT_YOURS("pets-not-yours") = "{ $pet } is not yours.";
    NOT_A_FOLLOWER("pets-not-a-follower") = "{ $creature } works for nobody.";
}

/// How far an order carries, in tiles.
pub(super) const EARSHOT: u16 = 14;

pub(super) fn service(world: &World, creature: MobileId) -> Outcome<&Service> {
    let creature = world.mobile(creature)?;
    creature.service.as_deref().ok_or_else(|| NOT_A_FOLLOWER.with("creature", creature.definite_name()).into())
}

pub(super) fn service_mut(world: &mut World, creature: MobileId) -> Outcome<&mut Service> {
    service(world, creature)?;
    world.mobile_mut(creature)?.service.as_deref_mut().ok_or(Failure::Gone)
}

/// A creature in the world that is this player's.
pub(super) fn own(world: &World, player: MobileId, creature: MobileId) -> Outcome<&Mobile> {
    let creature = world.present(creature)?;
    NOT_YOURS.with("pet", creature.definite_name()).unless(creature.owner() == Some(player))?;
    Ok(creature)
}

/// Whether the creature listens to this player at all, as its owner or as its friend.
pub(super) fn listens_to(creature: &Mobile, player: MobileId) -> bool {
    let service = creature.service.as_ref().filter(|service| service.takes_orders());
    service.is_some_and(|service| service.owner == player || service.friends.contains(&player))
}

/// The creatures in earshot that listen to this player, nearest first.
pub(super) fn listeners(world: &World, player: MobileId) -> Vec<MobileId> {
    let Ok(here) = world.position_of(player) else { return Vec::new() };
    world.mobiles_where(here, EARSHOT, |creature| listens_to(creature, player))
}

pub(super) fn in_earshot(world: &World, commander: MobileId, creature: MobileId) -> Outcome {
    alive(world, commander)?;
    TOO_FAR.unless(world.within(EARSHOT, commander, creature))
}
