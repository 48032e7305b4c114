//! A stablemaster breeds two of a player's pets. The young one grows up in the stable.

use std::time::Duration;

use itertools::Itertools;

use super::{
    attributes::{self, INHERITED},
    heredity, pedigree,
};
use crate::{
    model::{Gold, LedgerReason, Mobile, MobileId, Presence, calendar, words},
    protocol::{Form, Message, MoveKind, Outcome, Report},
    rules::{
        followers,
        goods::money,
        pets::{
            self,
            state::{FollowerService, ServiceTerms, Tamed},
        },
        speech,
    },
    world::{DialogCallback, GameEvent, World},
};

crate::messages! {
    NO_PAIR("pets-breeding-no-pair") =
        "Breeding takes two tame horses, or two others of one family, of yours: here or stabled, grown and rested.";
    TERMS("pets-breeding-terms") =
        "The young one stays in the stable for { $childhood }, and its parents rest for { $rest }.";
    BORN("pets-foal-born") = "A fine { $young }! Come and claim it in { $time }.";
    TITLE("pets-breeding-title") = "Breeding";
    WHICH_PAIR("pets-breeding-which-pair") = "Which pair?";
    PAIR("pets-breeding-pair") = "{ $first } and { $second }, for { $fee } gold";
    PAIR_OF_KIN("pets-breeding-pair-of-kin") = "{ $first } and { $second }, who are kin, for { $fee } gold";
    PARENT("pets-breeding-parent") = "{ $name } ({ $note })";
    EXPECTED("pets-breeding-expected") = "The young one will be born with:";
    NUMBER("pets-breeding-number") = "Pair";
    RANGE("pets-breeding-range") = "{ $least }-{ $most }";
    HERD_FULL("pets-breeding-herd-full") =
        "You keep { $count } creatures, and a stablemaster breeds no more for anyone who has { $most }.";
    NO_BREED("pets-breeding-no-breed") = "{ $creature } cannot be bred.";
    IN_PRIME("pets-breeding-in-prime") = "{ $creature } is in its prime already.";
}

const MAX_PAIRS: usize = 20;
const PARENTS_REST: Duration = calendar::WEEK;

type Pair = [MobileId; 2];

fn is_ready(world: &World, owner: MobileId, pet: &Mobile) -> bool {
    let is_here = !pet.is_present() || world.within(pets::STABLEMASTER_RANGE, owner, pet.id);
    let is_tame = pet.service.as_ref().is_some_and(|service| service.owner() == owner && service.tamed().is_some());
    is_here && is_tame && pets::time_until_breeding(world, pet).is_zero()
}

fn can_breed(world: &World, owner: MobileId, [one, other]: [&Mobile; 2]) -> bool {
    let breed_of = |pet: &Mobile| world.content.taming.breed_of(&pet.template);
    breed_of(one).is_some()
        && breed_of(one) == breed_of(other)
        && is_ready(world, owner, one)
        && is_ready(world, owner, other)
}

fn parents(world: &World, pair: Pair) -> Outcome<[&Mobile; 2]> {
    Ok([world.mobile(pair[0])?, world.mobile(pair[1])?])
}

fn childhood(world: &World) -> Duration {
    calendar::DAY * world.settings().ultima.stable.breeding_days.0
}

/// The stable's fee, times the family's own factor.
fn fee(world: &World, parent: &Mobile) -> Gold {
    let factor = world.content.taming.breed(&parent.template).map_or(1, |breed| breed.fee_factor.0);
    Gold(u64::from(world.settings().ultima.stable.breeding_fee.0) * u64::from(factor))
}

/// Offers each pair that has all of `wanted` in it, with what its young would be like.
pub(super) fn offer(world: &mut World, owner: MobileId, wanted: &[MobileId]) -> Outcome {
    pets::attending_stablemaster(world, owner)?;
    let ready: Vec<_> = followers::owned(world, owner).filter(|pet| is_ready(world, owner, pet)).collect();
    let (mut choices, mut rows) = (Vec::<(String, DialogCallback)>::new(), Vec::new());
    for (&first, &second) in ready.iter().tuple_combinations() {
        let pair = [first.id, second.id];
        let is_wanted = wanted.iter().all(|id| pair.contains(id));
        if is_wanted && choices.len() < MAX_PAIRS && can_breed(world, owner, [first, second]) {
            choices.push((label(world, first, second).into(), Box::new(move |world| breed(world, owner, pair))));
            rows.push(expected(world, choices.len(), [first, second])?);
        }
    }
    NO_PAIR.when(choices.is_empty())?;
    has_room(world, owner)?;
    let childhood = childhood(world);
    let [hits, strength, dexterity, intelligence] = INHERITED.map(attributes::name);
    let report = Report::new(TITLE)
        .paragraph(TERMS.with("childhood", words::span(childhood)).with("rest", words::span(PARENTS_REST)))
        .paragraph(EXPECTED)
        .table([NUMBER, hits, strength, dexterity, intelligence], rows);
    world.offer(owner, Form::from(report), WHICH_PAIR, choices)
}

fn label(world: &World, first: &Mobile, second: &Mobile) -> Message {
    let [one, other] = [first, second].map(|parent| {
        let note = pedigree::note(world, &heredity::as_ancestor(world, parent));
        PARENT.with("name", &parent.name).with("note", note)
    });
    let pair = if heredity::are_kin(first, second) { PAIR_OF_KIN } else { PAIR };
    pair.with("first", one).with("second", other).with("fee", fee(world, first))
}

/// Whichever parent it takes after.
fn expected(world: &World, number: usize, parents: [&Mobile; 2]) -> Outcome<[String; 5]> {
    let mut row = [number.to_string(), String::new(), String::new(), String::new(), String::new()];
    for (cell, attribute) in row[1..].iter_mut().zip(INHERITED) {
        let one = heredity::range_at_birth(world, parents, &parents[0].template, attribute)?;
        let other = heredity::range_at_birth(world, parents, &parents[1].template, attribute)?;
        *cell = RANGE.with("least", one[0].min(other[0])).with("most", one[1].max(other[1])).into();
    }
    Ok(row)
}

/// A claim ignores the follower limit, so a free stall alone would let a herd grow without end.
fn has_room(world: &World, owner: MobileId) -> Outcome {
    pets::has_stall(world, owner)?;
    let count = followers::owned(world, owner).count() as u32;
    let most = world.settings().ultima.stable.max_pets.0 + followers::limit(world);
    HERD_FULL.with("count", count).with("most", most).when(count >= most)
}

pub fn breed(world: &mut World, owner: MobileId, pair: Pair) -> Outcome {
    let stablemaster = pets::attending_stablemaster(world, owner)?;
    heredity::rules(&world.content)?;
    NO_PAIR.unless(pair[0] != pair[1] && can_breed(world, owner, parents(world, pair)?))?;
    has_room(world, owner)?;
    money::pay(world, owner, fee(world, world.mobile(pair[0])?), LedgerReason::STABLE_FEES)?;

    let (now, childhood) = (world.now(), childhood(world));
    let young = heredity::conceive(world, pair)?;
    pets::mark_bred(world, young, now + childhood)?;
    world.set_service(young, Some(FollowerService::new(owner, ServiceTerms::Tamed(Tamed::NEW))))?;
    world.withdraw(young, Presence::Stabled, MoveKind::Quietly)?;
    for parent in pair {
        pets::rest_until(world, parent, now + PARENTS_REST)?;
    }
    let kind = world.mobile(young)?.template.clone();
    let noun = world.content.taming.breed(&kind).map(|breed| breed.young.clone()).unwrap_or_default();
    world.report(GameEvent::Did { player: owner, deed: "breed", to: kind });
    speech::say_to(world, stablemaster, owner, BORN.with("young", noun).with("time", words::span(childhood)))?;
    pedigree::show(world, owner, young)
}

pub fn bring_to_prime(world: &mut World, id: MobileId) -> Outcome {
    let creature = world.mobile(id)?;
    let can_be_bred = world.content.taming.breed(&creature.template).is_some() && !creature.is_summon();
    NO_BREED.with("creature", creature.definite_name()).unless(can_be_bred)?;
    IN_PRIME.with("creature", creature.definite_name()).when(creature.career().in_prime)?;
    world.mobile_mut(id)?.career_mut().in_prime = true;
    Ok(())
}
