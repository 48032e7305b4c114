//! A stablemaster breeds two of a player's horses or unicorns. The foal grows up in the stable.

use itertools::Itertools;

use super::state::{Service, ServiceTerms, Tamed};
use super::{foals, stable, stablemaster};
use crate::{
    model::{Gold, Mobile, MobileId, Pool, Presence, Stat, calendar, words},
    protocol::{Form, MoveKind, Outcome},
    rules::{creation, followers, goods::money, speech},
    world::{Action, GameEvent, World},
};

crate::messages! {
    NO_PAIR("pets-breeding-no-pair") =
        "Breeding takes two tame horses, or two unicorns, of yours: here or stabled, grown and rested.";
    COST("pets-breeding-cost") =
        "It costs { $fee } gold. The foal stays in the stable for { $childhood }, and its parents rest for { $rest }.";
    BORN("pets-foal-born") = "A fine foal! Come and claim it in { $time }.";
    TITLE("pets-breeding-title") = "Breeding";
    WHICH_PAIR("pets-breeding-which-pair") = "Which pair?";
    PAIR("pets-breeding-pair") = "{ $first } (strength { $first_strength }) and { $second } (strength { $second_strength })";
}

const MAX_PAIRS: usize = 20;
/// A foal's stats are its parents' mean, give or take this many percent.
const VARIATION: i32 = 10;
/// However well bred, a stat stays within this many percent of its kind's best.
const CEILING: i32 = 150;

fn pairs(world: &World, owner: MobileId) -> Vec<(MobileId, MobileId)> {
    let is_ready = |pet: &&Mobile| {
        let is_here = !pet.is_present() || world.within(stablemaster::RANGE, owner, pet.id);
        let is_tame = pet.service.as_ref().is_some_and(|service| service.tamed().is_some());
        is_here && is_tame && pet.breeding.grown_at.max(pet.breeding.rested_at) <= world.now()
    };
    let breeders = followers::owned(world, owner).filter(is_ready);
    let breeders: Vec<_> =
        breeders.filter_map(|pet| Some((pet.id, world.content.taming.breed_of(&pet.template)?))).collect();
    let pairs = breeders.into_iter().tuple_combinations().filter(|((_, breed), (_, other))| breed == other);
    pairs.map(|((one, _), (other, _))| (one, other)).take(MAX_PAIRS).collect()
}

pub(super) fn offer(world: &mut World, owner: MobileId) -> Outcome {
    stablemaster::attending(world, owner)?;
    let mut choices = Vec::<(String, Action)>::new();
    for pair in pairs(world, owner) {
        let (first, second) = (world.mobile(pair.0)?, world.mobile(pair.1)?);
        let label = PAIR
            .with("first", &first.name)
            .with("first_strength", first.stats.strength)
            .with("second", &second.name)
            .with("second_strength", second.stats.strength);
        choices.push((label.into(), Box::new(move |world| breed(world, owner, pair))));
    }
    NO_PAIR.when(choices.is_empty())?;
    let settings = &world.settings().ultima.stable;
    let cost = COST
        .with("fee", settings.breeding_fee.0)
        .with("childhood", words::span(calendar::DAY * settings.breeding_days.0))
        .with("rest", words::span(calendar::WEEK));
    world.offer(owner, Form::new(TITLE).paragraph(cost), WHICH_PAIR, choices)
}

fn breed(world: &mut World, owner: MobileId, pair: (MobileId, MobileId)) -> Outcome {
    let stablemaster = stablemaster::attending(world, owner)?;
    NO_PAIR.unless(pairs(world, owner).contains(&pair))?;
    stable::has_stall(world, owner)?;
    let settings = world.settings().ultima.stable.clone();
    money::pay(world, owner, Gold(settings.breeding_fee.0.into()), stable::FEES)?;
    let (now, childhood) = (world.now(), calendar::DAY * settings.breeding_days.0);
    let foal = foal_of(world, [pair.0, pair.1])?;
    foals::mark_bred(world, foal, now + childhood)?;
    world.set_service(foal, Some(Service::new(owner, ServiceTerms::Tamed(Tamed::NEW))))?;
    world.withdraw(foal, Presence::Stabled, MoveKind::Quietly)?;
    for parent in [pair.0, pair.1] {
        world.mobile_mut(parent)?.breeding.rested_at = now + calendar::WEEK;
    }
    world.report(GameEvent::Did { player: owner, deed: "breed", to: world.mobile(foal)?.template.clone() });
    speech::say_to(world, stablemaster, owner, BORN.with("time", words::span(childhood)))
}

fn foal_of(world: &mut World, parents: [MobileId; 2]) -> Outcome<MobileId> {
    let takes_after = parents[world.dice.roll(0..=1)];
    let template = world.mobile(takes_after)?.template.clone();
    let foal = creation::unplaced_creature(world, &template, None)?;
    let kind = world.content.mobiles.or_plain(&template);
    let best =
        [(Stat::Strength, kind.strength), (Stat::Dexterity, kind.dexterity), (Stat::Intelligence, kind.intelligence)];
    for (stat, roll) in best {
        let mut sum = 0;
        for parent in parents {
            let mut stats = world.mobile(parent)?.stats;
            sum += i32::from(*stats.get_mut(stat));
        }
        let points = sum * (100 + world.dice.roll(-VARIATION..=VARIATION)) / 200;
        *world.mobile_mut(foal)?.stats.get_mut(stat) =
            points.min(roll.max() * CEILING / 100).clamp(1, u16::MAX.into()) as u16;
    }
    let grown = world.mobile_mut(foal)?;
    (grown.stamina, grown.mana) = (Pool::full(grown.stats.dexterity), Pool::full(grown.stats.intelligence));
    Ok(foal)
}
