//! What a stablemaster says and asks.

use super::stable::{self, stabled};
use crate::{
    model::{MobileId, words},
    protocol::{Form, Outcome, Target},
    rules::{
        refusals::{SILENT, alive},
        speech::{self, keywords::Keyword},
    },
    world::{Action, CursorSpec, PlayerSpeech, World},
};

crate::messages! {
    NO_STABLEMASTER("pets-no-stablemaster") = "There is no stablemaster near. Each town has a stable: go stable.";
    WHICH("pets-which") = "I charge { $fee } gold a pet, once. Which animal wouldst thou like to stable here?";
    STABLED("pets-stabled", cliloc 1049677) = "Your pet has been stabled.";
    NONE_STABLED("pets-none-stabled", cliloc 502671) = "But I have no animals stabled with me at the moment!";
    NO_SUCH_PET("pets-no-such-pet") = "I have no \"{ $name }\" of thine.";
    HERE_YOU_GO("pets-here-you-go", cliloc 1042559) = "Here you go... and good day to you!";
    LED_OUT("pets-led-out") = "{ $pet } is led out to you.";
}

pub(super) const TRAIT: &str = "animal_trainer";
pub(super) const RANGE: u16 = 12;

/// The nearest one, for a living customer.
pub(super) fn attending(world: &World, player: MobileId) -> Outcome<MobileId> {
    alive(world, player)?;
    world
        .mobiles_where(world.position_of(player)?, RANGE, |it| world.mobile_template(it).has(TRAIT))
        .first()
        .copied()
        .ok_or(NO_STABLEMASTER.into())
}

/// In passing talk, with no stablemaster near, the words mean nothing.
pub(super) fn hear(world: &mut World, said: &PlayerSpeech) -> Outcome {
    SILENT.unless(Keyword::Stable.is_in(said) || Keyword::Claim.is_in(said))?;
    let (player, words) = (said.speaker, words::split(&said.text).collect::<Vec<_>>());
    let outcome = match attending(world, player) {
        Err(refusal) if words.len() == 1 => {
            world.narrate(player, refusal.message());
            Ok(())
        }
        Err(_) => Ok(()),
        Ok(_) if Keyword::Claim.is_in(said) => {
            let name =
                if words.first().is_some_and(|first| first == "claim") { words[1..].join(" ") } else { String::new() };
            claim(world, player, &name)
        }
        Ok(_) => offer_stall(world, player, None),
    };
    world.tell_if_refused(player, outcome);
    Ok(())
}

pub(super) fn offer_stall(world: &mut World, player: MobileId, pet: Option<Target>) -> Outcome {
    attending(world, player)?;
    let aim =
        CursorSpec::new(WHICH.with("fee", world.settings().ultima.stable.fee.0)).preferring(|world, player, thing| {
            thing.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|pet| pet.owner() == Some(player))
        });
    world.preset_target(player, pet);
    world.pick(player, aim, move |world, target| {
        let stablemaster = attending(world, player)?;
        stable::stable(world, player, target.mobile().ok_or(stable::CANNOT)?)?;
        speech::say_to(world, stablemaster, player, STABLED)
    })
}

/// All of them, or the one with that name. `list` asks which.
pub(super) fn claim(world: &mut World, player: MobileId, name: &str) -> Outcome {
    attending(world, player)?;
    let (pets, wanted) = (stabled(world, player), words::split(name).collect::<Vec<_>>());
    NONE_STABLED.when(pets.is_empty())?;
    match wanted.join(" ").as_str() {
        "" | "all" => hand_out(world, player, &pets),
        "list" => {
            let choice = |pet| {
                (world.definite_name(pet), Box::new(move |world: &mut World| hand_out(world, player, &[pet])) as Action)
            };
            let choices = pets.into_iter().map(choice).collect();
            world.offer(player, Form::new("Stable"), "Which pet will you claim?", choices)
        }
        _ => {
            let answers = |&pet: &MobileId| {
                wanted.iter().all(|word| words::split(&world.definite_name(pet)).any(|own| own == *word))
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
        let outcome = stable::claim(world, player, pet)
            .map(|()| world.narrate(player, LED_OUT.with("pet", world.definite_name(pet))));
        any_came |= outcome.is_ok();
        world.tell_if_refused(player, outcome);
    }
    if any_came { speech::say_to(world, stablemaster, player, HERE_YOU_GO) } else { Ok(()) }
}
