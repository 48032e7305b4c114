//! Passes a spoken order to the followers that it is meant for.

use std::time::Duration;

use super::{
    order_words::{self, Addressee, SpokenOrder},
    orders::{self, Instruction},
    service::listeners,
};
use crate::{
    model::MobileId,
    protocol::{Outcome, Target},
    rules::{naming, refusals::alive},
    world::{PlayerSpeech, World},
};

crate::messages! {
    NEEDS_NAME("pets-order-needs-name") = "That order needs the name of one follower before it, as in: horse release.";
    NOBODY_HEARS("pets-nobody-hears") = "No follower of yours is near enough to hear that.";
    GUARDS_ONLY_YOU("pets-guards-only-owner") =
        "A follower guards only its owner. Say \"guard\" with nothing after it.";
    NOT_UNDERSTOOD("pets-order-not-understood") = "That order takes no \"{ $words }\". Give it with nothing after it.";
    ALREADY_ANSWERED("pets-already-answered") = "Someone has already answered.";
}

/// Words that may follow an order and add nothing to it.
const FILLERS: [&str; 11] = ["me", "us", "to", "here", "there", "back", "put", "now", "please", "boy", "girl"];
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
    orders::give(world, speaker, pets, instruction, target(instruction, &rest)?)
}

/// What the words after an order name. Those that the order has no use for are refused, and never dropped.
fn target(instruction: Instruction, rest: &str) -> Outcome<Option<Target>> {
    let is_idiom = matches!(instruction, Instruction::Stop | Instruction::Drop) && ["it", "that"].contains(&rest);
    let is_filler = is_idiom || rest.split_whitespace().all(|word| FILLERS.contains(&word));
    let needs_target = instruction.takes_target() && instruction != Instruction::Follow;
    if is_filler && !needs_target {
        return Ok(None);
    }
    GUARDS_ONLY_YOU.when(instruction == Instruction::Guard)?;
    NOT_UNDERSTOOD.with("words", rest).unless(instruction.takes_target())?;
    Ok(naming::typed_target(rest.strip_prefix("to ").unwrap_or(rest)))
}
