//! Walks that the world steers: `5n`, `go bank`, a click on the map.

use std::collections::VecDeque;

use super::steps;
use crate::{
    content::places::Place,
    model::{Direction, MobileId, Position, terrain::Gait, words},
    protocol::{Message, Outcome, Passage},
    rules::{
        naming::{self, Among},
        verb::{Needs, Verb, Words},
    },
    world::{Activity, Fact, World},
};

const NO_WAY: Message = Message::new("You find no way there on foot.");
const ALREADY_THERE: Message = Message::new("You are already there.");
const BLOCKED: Message = Message::new("You cannot go {} from here.");
const TOO_MANY_STEPS: Message = Message::new("You can take from 1 to {} steps at a time.");
const MAX_STEPS: u16 = 500;
const MAX_SEARCH_NODES: usize = 20_000;

pub(super) static VERBS: &[Verb] = &[Verb {
    names: &["go", "goto", "walk"],
    usage: "go PLACE | go to X | go DIRECTION",
    help: "Walks to a named place, or up to something in view. A direction alone, such as n or 5ne, walks that way.",
    topic: "Move",
    needs: Needs::Nothing,
    run: go,
}];

fn go(world: &mut World, player: MobileId, words: Words) -> Outcome {
    if let Some((direction, count)) = naming::stride(words.text) {
        return walk_line(world, player, direction, count);
    }
    let (here, name) = (world.position_of(player)?, words.without(&["to"]).text);
    let place = place_named(world, here, name).map(|place| place.on(here.facet));
    let thing = naming::find(world, player, name, Among::All, |world, it| {
        it.item().is_none_or(|it| world.holder(it).is_none())
    });
    match (place, thing) {
        (Some(place), _) if name == words.text => walk_to(world, player, place, 0),
        (_, Ok(thing)) => walk_to(world, player, world.position_of(thing)?, 1),
        (Some(place), Err(_)) => walk_to(world, player, place, 0),
        (None, Err(refusal)) => Err(refusal),
    }
}

/// The place with that id, or else the nearest whose id or name has all of the words.
pub fn place_named<'a>(world: &'a World, here: Position, name: &str) -> Option<&'a Place> {
    let wanted: Vec<_> = words::split(name).filter(|word| word != "the").collect();
    let places = &world.content.places;
    let fitting = places.iter().filter(|(id, place)| {
        let own: Vec<_> = words::split(id).chain(words::split(&place.name)).collect();
        !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
    });
    let nearest = || fitting.map(|(_, place)| place).min_by_key(|place| place.on(here.facet).distance(here));
    places.get(wanted.join("_").as_str()).or_else(nearest)
}

pub fn walk_line(world: &mut World, player: MobileId, direction: Direction, count: u16) -> Outcome {
    TOO_MANY_STEPS.with(MAX_STEPS).unless((1..=MAX_STEPS).contains(&count))?;
    set_out(world, player, vec![direction; count.into()].into())
}

pub fn walk_to(world: &mut World, player: MobileId, goal: Position, within: u16) -> Outcome {
    let here = world.position_of(player)?;
    let goal = Position { facet: here.facet, ..goal };
    ALREADY_THERE.when(here.is_within(within, goal))?;
    let path = world.terrain().path(here, goal, within, Gait::Player, MAX_SEARCH_NODES, &|_| false);
    set_out(world, player, path.ok_or(NO_WAY)?.into())
}

fn set_out(world: &mut World, player: MobileId, path: VecDeque<Direction>) -> Outcome {
    let ticket = world.begin_activity(player, Activity::Walking(path))?;
    queue_step(world, player, ticket)
}

fn queue_step(world: &mut World, player: MobileId, ticket: u32) -> Outcome {
    let pace = steps::pace(world.mobile(player)?, true);
    if world.manual_clock {
        world.hurry_to(world.now() + pace);
    }
    world.after(pace, move |world| {
        if world.holds_ticket(player, ticket) {
            let outcome = take_step(world, player, ticket);
            if outcome != Ok(true) {
                world.tell_if_refused(player, outcome);
                world.then(move |world| world.end_activity(player));
            }
        }
        Ok(())
    });
    Ok(())
}

/// Returns whether the walk goes on.
fn take_step(world: &mut World, player: MobileId, ticket: u32) -> Outcome<bool> {
    let Activity::Walking(path) = &mut world.seat_mut(player)?.activity else { return Ok(false) };
    let Some(direction) = path.pop_front() else { return Ok(false) };
    let goes_on = !path.is_empty();
    steps::FROZEN.when(world.mobile(player)?.conditions.frozen)?;
    let to = steps::next_tile(world, world.present(player)?, direction).map_err(|_| BLOCKED.with(direction))?;
    world.walk(player, to, direction, true)?;
    world.show_own_place(player, Passage::Walked);
    world.report(Fact::Stepped { player, running: true });
    if goes_on {
        queue_step(world, player, ticket)?;
    }
    Ok(goes_on)
}
