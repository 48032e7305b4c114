//! Passes a spoken order to the followers that it is meant for.

use std::time::Duration;

use super::{
    order_words::{self, Addressee, SpokenOrder},
    orders,
    service::listeners,
};
use crate::{
    model::MobileId,
    protocol::Outcome,
    rules::{naming, refusals::alive},
    world::{PlayerSpeech, World},
};

crate::messages! {
    NEEDS_NAME("pets-order-needs-name") = "That order needs the name of one follower before it, as in: horse release.";
    NOBODY_HEARS("pets-nobody-hears") = "No follower of yours is near enough to hear that.";
    ALREADY_ANSWERED("pets-already-answered") = "Someone has already answered.";
}

const ATTENTION: Duration = Duration::from_millis(500);

pub(super) fn hear(world: &mut World, said: &PlayerSpeech) -> Outcome {
    let speaker = said.speaker;
    world.online_state_mut(speaker)?.attention.answered_at = None;
    if let Some(order) = order_words::parse(world, speaker, &said.text, &said.keywords) {
        let outcome = act_on(world, speaker, order);
        world.tell_if_refused(speaker, outcome);
    }
    Ok(())
}

/// Succeeds for the first who asks after the player has spoken, or in half a second.
pub fn attend(world: &mut World, player: MobileId) -> Outcome {
    let now = world.now();
    let attention = &mut world.online_state_mut(player)?.attention;
    ALREADY_ANSWERED.when(attention.answered_at.is_some_and(|at| now < at + ATTENTION))?;
    attention.answered_at = Some(now);
    Ok(())
}

fn act_on(world: &mut World, speaker: MobileId, order: SpokenOrder) -> Outcome {
    alive(world, speaker)?;
    let SpokenOrder { addressee, instruction, rest } = order;
    let near = listeners(world, speaker);
    let may_order = |world: &World, pet| orders::may_order(world, speaker, pet, instruction);
    let mut pets: Vec<_> = near.iter().copied().filter(|&pet| may_order(world, pet).is_ok()).collect();
    match addressee {
        Addressee::Named(pet) => {
            may_order(world, pet)?;
            pets = vec![pet];
        }
        _ if pets.is_empty() => {
            let why_not = near.first().and_then(|&pet| may_order(world, pet).err());
            world.narrate(speaker, why_not.map_or(NOBODY_HEARS, |why| why.message()));
            return Ok(());
        }
        _ if instruction.needs_name() => return Err(NEEDS_NAME.into()),
        Addressee::Nearest => pets.truncate(1),
        Addressee::All => pets.sort_unstable(),
    }
    let rest = rest.strip_prefix("to ").unwrap_or(&rest);
    orders::give(world, speaker, pets, instruction, naming::typed_target(rest))
}
