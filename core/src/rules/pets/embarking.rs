//! Which followers sail with their owner. None is left standing, where it would be lost and take no follower slot.

use super::{mounts, service::service_mut, stable, state::Order, travelling::comes_along};
use crate::{
    model::{Mobile, MobileId, Presence, words},
    protocol::Outcome,
    rules::{combat, followers},
    world::{TravelMethod, World},
};

crate::messages! {
    STRANDED("pets-embarking-stranded") =
        "You cannot leave { $followers } behind, and the stable cannot take them. Have them follow you here, or \
         `release` them.";
    STABLED("pets-embarking-stabled") = "{ $pet } goes to the stable, which sails with you.";
}

/// Those that a moongate would leave, and that go to the stable instead. Refuses if any can do neither.
pub fn stragglers(world: &World, owner: MobileId) -> Outcome<Vec<MobileId>> {
    let here = world.position_of(owner)?;
    let is_aboard = |it: &Mobile| it.presence == Presence::RiddenBy(owner) || comes_along(it, here, TravelMethod::Gate);
    let stalls = world.settings().ultima.stable.max_pets.0 as usize;
    let free_stalls = stalls.saturating_sub(stable::stabled(world, owner).len());
    let (mut for_the_stable, mut stranded) = (Vec::new(), Vec::new());
    for follower in followers::owned(world, owner) {
        // A summon fades as its owner leaves the game.
        if !followers::is_active(follower) || follower.is_summon() || is_aboard(follower) {
            continue;
        }
        if for_the_stable.len() < free_stalls && stable::may_be_kept(world, owner, follower).is_ok() {
            for_the_stable.push(follower.id);
        } else {
            stranded.push(follower.definite_name());
        }
    }
    STRANDED.with("followers", words::listed(&stranded, "and")).unless(stranded.is_empty())?;
    Ok(for_the_stable)
}

/// Stables the stragglers for free, and ends what ties the others to this world.
pub fn embark(world: &mut World, owner: MobileId) -> Outcome {
    for pet in stragglers(world, owner)? {
        world.tell(owner, STABLED.with("pet", world.definite_name(pet)));
        stable::put_in_stall(world, pet)?;
    }
    for follower in world.mobile(owner)?.owned.clone() {
        combat::call_off(world, follower);
        let service = service_mut(world, follower)?;
        if matches!(service.order, Order::Patrol { .. } | Order::Follow(_)) {
            service.order = Order::Follow(owner);
        }
    }
    // Staff can ride what is not theirs.
    match world.mobile(owner)?.mount {
        Some(mount) if world.mobile(mount)?.owner() != Some(owner) => mounts::dismount(world, owner),
        _ => Ok(()),
    }
}
