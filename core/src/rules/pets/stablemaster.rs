//! What a stablemaster says and asks.

use super::stable::{self, stabled};
use crate::{
    model::{MobileId, words},
    protocol::{Form, Outcome, Target},
    rules::{
        followers,
        refusals::alive,
        speech::{self, keywords::Keyword},
    },
    world::{CursorSpec, DialogCallback, PlayerSpeech, World},
};

crate::messages! {
    NO_STABLEMASTER("pets-no-stablemaster") = "There is no stablemaster near. Each town has a stable: `go stable`.";
    WHICH("pets-stable-which") = "I charge { $fee } gold a pet, once. Which animal wouldst thou like to stable here?";
    STABLED("pets-stabled", cliloc 1049677) = "Your pet has been stabled.";
    NONE_STABLED("pets-none-stabled", cliloc 502671) = "But I have no animals stabled with me at the moment!";
    NO_SUCH_PET("pets-stable-no-such-pet") = "I have no \"{ $name }\" of thine.";
    HERE_YOU_GO("pets-stable-here-you-go", cliloc 1042559) = "Here you go... and good day to you!";
    LED_OUT("pets-stable-led-out") = "{ $pet } is led out to you.";
    TITLE("pets-stable-title") = "Stable";
    WHICH_TO_CLAIM("pets-stable-which-to-claim") = "Which pet will you claim?";
}

pub const TRAIT: &str = "animal_trainer";
pub const RANGE: u16 = 12;

/// The nearest one, for a living customer.
pub fn attending(world: &World, player: MobileId) -> Outcome<MobileId> {
    alive(world, player)?;
    let near = world.mobiles_where(world.position_of(player)?, RANGE, |it| world.mobile_template(it).has(TRAIT));
    near.first().copied().ok_or(NO_STABLEMASTER.into())
}

/// In passing talk, with no stablemaster near, the words mean nothing.
pub(super) fn hear(world: &mut World, said: &PlayerSpeech) {
    if !Keyword::Stable.is_in(said) && !Keyword::Claim.is_in(said) {
        return;
    }
    let (player, words) = (said.speaker, words::split(&said.text).collect::<Vec<_>>());
    if let Err(refusal) = attending(world, player) {
        if words.len() == 1 {
            world.narrate(player, refusal.message());
        }
        return;
    }
    let outcome = match words.split_first() {
        _ if !Keyword::Claim.is_in(said) => offer_stall(world, player, None),
        Some((first, name)) if first == "claim" => claim(world, player, &name.join(" ")),
        _ => claim(world, player, ""),
    };
    world.tell_if_refused(player, outcome);
}

pub(super) fn offer_stall(world: &mut World, player: MobileId, pet: Option<Target>) -> Outcome {
    attending(world, player)?;
    let cursor =
        CursorSpec::new(WHICH.with("fee", world.settings().ultima.stable.fee.0)).preferring(|world, player, thing| {
            thing.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|pet| pet.owner() == Some(player))
        });
    world.preset_target(player, pet);
    world.pick(player, cursor, move |world, target| {
        let stablemaster = attending(world, player)?;
        stable::stable(world, player, target.mobile().ok_or(stable::CANNOT)?)?;
        speech::say_to(world, stablemaster, player, STABLED)
    })
}

/// All of them, or the one with that name or id. `list` asks which.
pub(super) fn claim(world: &mut World, player: MobileId, name: &str) -> Outcome {
    attending(world, player)?;
    let (pets, wanted) = (stabled(world, player), words::split(name).collect::<Vec<_>>());
    NONE_STABLED.when(pets.is_empty())?;
    match wanted.join(" ").as_str() {
        "" | "all" => hand_out(world, player, &pets),
        "list" => {
            let mut choices = Vec::<(String, DialogCallback)>::new();
            for pet in pets {
                choices.push((world.definite_name(pet), Box::new(move |world| hand_out(world, player, &[pet]))));
            }
            world.offer(player, Form::new(TITLE), WHICH_TO_CLAIM, choices)
        }
        _ => {
            let answers = |&pet: &MobileId| {
                name.trim() == pet.to_string() || followers::answers_to(&world.definite_name(pet), name)
            };
            let pet = pets.into_iter().find(answers).ok_or_else(|| NO_SUCH_PET.with("name", name))?;
            hand_out(world, player, &[pet])
        }
    }
}

fn hand_out(world: &mut World, player: MobileId, pets: &[MobileId]) -> Outcome {
    let stablemaster = attending(world, player)?;
    let mut any_came = false;
    for &pet in pets {
        let outcome = stable::claim(world, player, pet);
        if outcome.is_ok() {
            world.narrate(player, LED_OUT.with("pet", world.definite_name(pet)));
            any_came = true;
        }
        world.tell_if_refused(player, outcome);
    }
    if any_came { speech::say_to(world, stablemaster, player, HERE_YOU_GO) } else { Ok(()) }
}
