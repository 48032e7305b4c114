//! What marks a creature that was born in a stable, and how long it must stay there.

use crate::{
    model::{Mobile, Prop, Time, words},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    TOO_YOUNG("pets-foal-too-young") = "{ $creature } is still a foal, and can be claimed in { $time }.";
}

pub(super) const BRED: &str = "pet.bred";
pub(super) const GROWN_AT: &str = "pet.grown_at";

/// Whether it was born in a stable, which is what vendors pay for.
pub fn is_bred(creature: &Mobile) -> bool {
    creature.props.contains_key(BRED)
}

/// What is left of a wait that the creature keeps as a prop.
pub(super) fn time_left(world: &World, creature: &Mobile, until: &str) -> Option<String> {
    let until = Time(creature.props.get(until).and_then(Prop::as_u64)?);
    (until > world.now()).then(|| words::span(until.since(world.now())))
}

pub(super) fn time_to_grow(world: &World, creature: &Mobile) -> Option<String> {
    time_left(world, creature, GROWN_AT)
}

pub(super) fn check_grown(world: &World, creature: &Mobile) -> Outcome {
    match time_to_grow(world, creature) {
        Some(left) => Err(TOO_YOUNG.with("creature", creature.definite_name()).with("time", left).into()),
        None => Ok(()),
    }
}
