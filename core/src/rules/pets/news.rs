//! An owner always learns what became of a follower, at once or at the next login.

use super::{roster, service::service_mut};
use crate::{
    model::{ItemId, Mobile, MobileId},
    protocol::{Message, Outcome},
    rules::combat,
    world::{VIEW_RANGE, World},
};

crate::messages! {
    KILLED("pets-news-killed") = "{ $follower } has been killed by { $killer } ({ $place }).";
    DIED("pets-news-died") = "{ $follower } has died ({ $place }).";
    CAN_BE_RAISED("pets-news-can-be-raised") =
        "It can be raised for { $time }. At any stable, `fetch` brings its corpse and `raise` asks the veterinarian.";
    GONE("pets-news-gone") = "{ $follower } has left the world, and serves you no longer.";
    WILD("pets-news-let-go") = "{ $follower } serves you no longer.";
}

pub(super) fn tell_of_death(
    world: &mut World,
    id: MobileId,
    killer: Option<MobileId>,
    corpse: Option<ItemId>,
) -> Outcome {
    let dead = world.mobile(id)?;
    let Some(owner) = dead.owner() else { return Ok(()) };
    let news = match killer.and_then(|killer| world.mobile(killer).ok()) {
        Some(killer) => KILLED.with("killer", &killer.name),
        None => DIED,
    };
    let place = roster::whereabouts(world, world.mobile(owner)?, dead.position);
    let news = news.with("follower", dead.definite_name()).with("place", place);
    let is_bonded = corpse.is_some_and(|it| combat::corpse_of(world, it).is_ok_and(|it| it.service().is_some()));
    let lasts = corpse.filter(|_| is_bonded).and_then(|it| roster::time_to_decay(world, world.item(it).ok()?));
    tell_of_parting(world, id, news)?;
    if let Some(time) = lasts {
        world.tell_or_keep(owner, CAN_BE_RAISED.with("time", time));
    }
    Ok(())
}

/// Tells the owner why a follower is about to go, in place of the plain news that it has.
pub fn tell_of_parting(world: &mut World, follower: MobileId, news: Message) -> Outcome {
    let service = service_mut(world, follower)?;
    service.owner_was_told = true;
    let owner = service.owner;
    world.tell_or_keep(owner, news);
    Ok(())
}

/// Whatever removed it. A summon is expected to go, and is news only to an owner who is there to miss it.
pub(super) fn tell_of_removal(world: &mut World, gone: &Mobile) {
    let Some(service) = gone.service.as_ref().filter(|it| !it.owner_was_told) else { return };
    let news = GONE.with("follower", gone.definite_name());
    if !service.is_summoned() {
        world.tell_or_keep(service.owner, news);
    } else if world.position_of(service.owner).is_ok_and(|at| !at.is_within(VIEW_RANGE, gone.position)) {
        world.tell(service.owner, news);
    }
}

/// For a follower that staff or a script take from its owner.
pub fn tell_of_loss(world: &mut World, follower: MobileId) -> Outcome {
    let follower = world.mobile(follower)?;
    if let Some(owner) = follower.owner().filter(|_| !follower.is_summon()) {
        world.tell_or_keep(owner, WILD.with("follower", follower.definite_name()));
    }
    Ok(())
}
