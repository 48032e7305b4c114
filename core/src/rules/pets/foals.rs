//! What marks a creature that was born in a stable, and how long it must stay there.

use crate::{
    model::{Mobile, MobileId, Time, words},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    TOO_YOUNG("pets-foal-too-young") = "{ $creature } is still a foal, and can be claimed in { $time }.";
}

/// Whether it was born in a stable, which is what vendors pay for.
pub fn is_bred(creature: &Mobile) -> bool {
    creature.breeding.bred
}

pub fn mark_bred(world: &mut World, foal: MobileId, grown_at: Time) -> Outcome {
    let breeding = &mut world.mobile_mut(foal)?.breeding;
    (breeding.bred, breeding.grown_at) = (true, grown_at);
    Ok(())
}

pub(super) fn time_to_grow(world: &World, creature: &Mobile) -> Option<String> {
    let grown_at = creature.breeding.grown_at;
    (grown_at > world.now()).then(|| words::span(grown_at.since(world.now())))
}

pub(super) fn check_grown(world: &World, creature: &Mobile) -> Outcome {
    match time_to_grow(world, creature) {
        Some(left) => Err(TOO_YOUNG.with("creature", creature.definite_name()).with("time", left).into()),
        None => Ok(()),
    }
}
