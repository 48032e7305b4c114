//! What marks a creature that was born in a stable, how long it must stay there, and how long a parent rests.

use std::time::Duration;

use crate::{
    model::{Mobile, MobileId, Time, words},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    NOT_RESTING("pets-not-resting") = "{ $creature } is not resting from breeding.";
    TOO_YOUNG("pets-foal-too-young") = "{ $creature } is still a { $young }, and can be claimed in { $time }.";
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

pub fn rest_until(world: &mut World, parent: MobileId, rested_at: Time) -> Outcome {
    world.mobile_mut(parent)?.breeding.rested_at = rested_at;
    Ok(())
}

pub fn end_rest(world: &mut World, parent: MobileId) -> Outcome {
    let creature = world.mobile(parent)?;
    NOT_RESTING.with("creature", creature.definite_name()).unless(creature.breeding.rested_at > world.now())?;
    rest_until(world, parent, Time(0))
}

/// Until it is both grown and rested.
pub fn time_until_breeding(world: &World, creature: &Mobile) -> Duration {
    creature.breeding.grown_at.max(creature.breeding.rested_at).since(world.now())
}

pub(super) fn time_to_grow(world: &World, creature: &Mobile) -> Option<String> {
    let grown_at = creature.breeding.grown_at;
    (grown_at > world.now()).then(|| words::span(grown_at.since(world.now())))
}

pub(super) fn check_grown(world: &World, creature: &Mobile) -> Outcome {
    match time_to_grow(world, creature) {
        Some(left) => Err(TOO_YOUNG
            .with("creature", creature.definite_name())
            .with("young", young_noun(world, creature))
            .with("time", left)
            .into()),
        None => Ok(()),
    }
}

/// `foal`, or `cub`.
pub(super) fn young_noun<'a>(world: &'a World, creature: &Mobile) -> &'a str {
    world.content.taming.breed(&creature.template).map_or("", |breed| &breed.young)
}
