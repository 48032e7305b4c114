//! The typed commands for a follower's career.

use std::num::NonZeroU32;

use super::{breeding, growth, lessons, overview, pedigree};
use crate::{
    model::{MobileId, words},
    protocol::Outcome,
    rules::{
        naming, pets,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NO_CAREER("careers-not-a-follower") = "{ $creature } works for nobody. Animal Lore tells of wild creatures.";
    NO_SUCH_LESSON("careers-no-such-lesson") =
        "A pet cannot be trained in \"{ $lesson }\". `train { $pet }` lists what it can learn.";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::PETS.verb(
        &["growth"],
        "growth X",
        "Shows the level, stats and abilities of a pet or a hireling.",
        |world, me, words| follower(world, me, words).and_then(|id| overview::show_with_hints(world, me, id)),
    ),
    HelpTopic::PETS.verb(
        &["drill"],
        "drill X [STAT [RANKS]] | drill X ABILITY",
        "Spends a pet's training points, after showing the result. `train Bess` does the same.",
        drill,
    ),
    HelpTopic::PETS.verb(
        &["pedigree"],
        "pedigree X",
        "Shows what a pet was born with, and its parents and grandparents.",
        |world, me, words| follower(world, me, words).and_then(|id| pedigree::show(world, me, id)),
    ),
    HelpTopic::PETS.verb(
        &["breed"],
        "breed [X] [with Y]",
        "Has a stablemaster breed two of your pets of one family.",
        breed,
    ),
];

/// Anyone's in view, so that a buyer can look, or the player's own anywhere.
fn follower(world: &mut World, player: MobileId, name: VerbInput) -> Outcome<MobileId> {
    if let Ok(own) = pets::own_follower(world, player, name.text) {
        return Ok(own);
    }
    let found = naming::mobile(world, player, name.text, |_, it| growth::has_career(it))?;
    NO_CAREER.with("creature", world.definite_name(found)).unless(world.mobile(found)?.service.is_some())?;
    Ok(found)
}

/// A pet's name and a lesson may each have several words, so each cut is tried, the longest lesson first.
fn drill(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (rest, last) = words.last()?;
    let counted = last.number::<NonZeroU32>().ok().map(|ranks| (rest.text, ranks.get()));
    for (text, ranks) in counted.into_iter().chain([(words.text, 1)]) {
        for (pet, lesson) in words::cuts(text).into_iter().filter(|(_, lesson)| !lesson.is_empty()) {
            if let Some(lesson) = lessons::named(world, lesson, ranks) {
                let pet = pets::own_follower(world, player, pet.trim_end_matches(" in"))?;
                return lessons::preview(world, player, pet, lesson);
            }
        }
    }
    match pets::own_follower(world, player, words.text) {
        Ok(pet) => lessons::offer(world, player, pet),
        Err(missing) => {
            let (pet, lesson) = words.first()?;
            pets::own_follower(world, player, pet.text).map_err(|_| missing)?;
            Err(NO_SUCH_LESSON.with("lesson", lesson.text).with("pet", pet.text).into())
        }
    }
}

fn breed(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let names = words.around(&["with", "and", "to"]).map_or(vec![words], |(one, other)| vec![one, other]);
    let mut wanted = Vec::new();
    for name in names.into_iter().filter(|name| !name.is_empty()) {
        wanted.push(pets::own_follower(world, player, name.text)?);
    }
    breeding::offer(world, player, &wanted)
}
