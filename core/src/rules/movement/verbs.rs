//! The typed commands for getting about.

use super::{
    gates,
    itinerary::walking_tiles,
    journeys::{walk_line, walk_to, walk_up_to},
    visits,
};
use crate::{
    content::places::Place,
    model::{EntityId, MobileId, Position, words},
    protocol::{Command, Message, Outcome},
    rules::{
        land,
        naming::{self, SearchScope},
        verb::{Requirement, Verb, VerbInput},
    },
    world::{GameEvent, World},
};

crate::messages! {
    OTHER_FACET("movement-other-facet") = "That is on { $facet }. A moongate will take you there.";
    UNKNOWN_PLACE("movement-unknown-place") = "You know of no place and see nothing called \"{ $name }\". Type `places` for a list.";
    CARRIED("movement-goal-is-carried") = "You cannot walk to { $thing }, which is being carried.";
    UNKNOWN_PLACE_GUESS("movement-unknown-place-guess") =
        "You know of no place and see nothing called \"{ $name }\". Did you mean { $guess }?";
}

/// Nobody means to walk to their own follower that is this near.
const AT_HEEL: u16 = 3;
/// A dungeon lies farther than this from any town on the map, and there only the way out says what is near.
const SAME_LAND: u16 = 1000;
/// Of the places that a name fits, so many are compared by the way there.
const MOST_ROUTES: usize = 8;

pub(super) static VERBS: &[Verb] = &[
    Verb {
        names: &["go", "goto", "walk", "run"],
        usage: "go PLACE | go to X | go DIRECTION",
        help: "Walks to a named place, by road and moongate if it is far, or up to something in view. A direction \
               alone, such as n or 5ne, walks that way.",
        topic: "Move",
        requires: Requirement::Nothing,
        run: go,
    },
    Verb {
        names: &["enter"],
        usage: "enter X",
        help: "Walks up to a moongate or a teleporter in view and takes it, or goes into a named place.",
        topic: "Move",
        requires: Requirement::Nothing,
        run: enter,
    },
];

/// `go healer` means the place first, and `go to healer` the person.
fn go(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if let Some((direction, count)) = naming::stride(words.text) {
        return walk_line(world, player, direction, count);
    }
    if words.is("healer") && is_a_ghost_far_from_town(world, player)? {
        world.enqueue(player, Command::Typed("revive".into()));
        return Ok(());
    }
    if let Some(goal) = walk_to_named(world, player, words)? {
        world.report(GameEvent::SetOut { player, goal });
    }
    Ok(())
}

/// Returns where the walk leads, unless that is a player's plot.
fn walk_to_named(world: &mut World, player: MobileId, words: VerbInput) -> Outcome<Option<Position>> {
    let (here, name) = (world.position_of(player)?, words.without(&["to"]).text);
    let place = place_named(world, here, name).map(|place| place.on(here.facet));
    if let Some(place) = place.filter(|_| name == words.text) {
        walk_to_place(world, player, place)?;
        return Ok(Some(place));
    }
    let is_elsewhere = |world: &World, it: EntityId| {
        let is_own = it.mobile().is_some_and(|id| world.mobile(id).is_ok_and(|it| it.owner() == Some(player)));
        !(is_own && world.within(AT_HEEL, player, it))
    };
    match (in_view(world, player, name, is_elsewhere), place) {
        (Ok(thing), _) => {
            walk_up_to(world, player, thing, None)?;
            world.position_of(thing).map(Some)
        }
        (Err(_), Some(place)) => {
            walk_to_place(world, player, place)?;
            Ok(Some(place))
        }
        (Err(why), None) if name.eq_ignore_ascii_case("it") => Err(why),
        (Err(_), None) => {
            let (plot, entrance) = land::names::find(world, here, name).ok_or_else(|| unknown_place(world, name))?;
            visits::visit(world, player, &plot, entrance)?;
            Ok(None)
        }
    }
}

fn walk_to_place(world: &mut World, player: MobileId, spot: Position) -> Outcome {
    OTHER_FACET.with("facet", spot.facet).unless(spot.facet == world.position_of(player)?.facet)?;
    let spot = match land::houses::at(world, spot) {
        Some((key, plot)) => land::plots::entrance(world, key, plot),
        None => spot,
    };
    walk_to(world, player, spot, 0)
}

/// Such a ghost wants whatever is nearest, and that may be an ankh.
fn is_a_ghost_far_from_town(world: &World, player: MobileId) -> Outcome<bool> {
    const SHORT_WALK: u16 = 250;
    let me = world.mobile(player)?;
    let healer = place_named(world, me.position, "healer").map(|place| place.on(me.position.facet));
    Ok(!me.is_alive() && healer.is_none_or(|healer| !healer.is_within(SHORT_WALK, me.position)))
}

fn enter(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let is_way_in = |world: &World, it: EntityId| it.item().is_some_and(|it| gates::is_gate(world, it));
    let gate = in_view(world, player, words.text, is_way_in).ok().filter(|&it| is_way_in(world, it));
    match gate.and_then(EntityId::item) {
        Some(gate) => {
            walk_up_to(world, player, gate.into(), Some(Box::new(move |world| gates::enter(world, player, gate))))
        }
        None => go(world, player, words),
    }
}

/// Something that nobody is carrying.
fn in_view(
    world: &mut World,
    player: MobileId,
    name: &str,
    prefer: impl Fn(&World, EntityId) -> bool,
) -> Outcome<EntityId> {
    let is_loose = |world: &World, it: EntityId| it.item().is_none_or(|it| world.holder(it).is_none());
    let found =
        naming::find(world, player, name, SearchScope::All, |world, it| is_loose(world, it) && prefer(world, it))?;
    CARRIED.with("thing", world.definite_name(found)).unless(is_loose(world, found))?;
    Ok(found)
}

/// The place with that id, or else the nearest whose id or name has all of the words.
pub fn place_named<'a>(world: &'a World, here: Position, name: &str) -> Option<&'a Place> {
    let wanted: Vec<_> = words::split(name).filter(|word| word != "the").collect();
    let places = &world.content.places;
    let fitting = places.iter().filter(|(id, place)| {
        let own: Vec<_> = words::split(id).chain(words::split(&place.name)).collect();
        !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
    });
    let nearest = || {
        let mut fitting: Vec<_> = fitting.map(|(_, place)| place).collect();
        fitting.sort_by_key(|place| place.on(here.facet).distance(here));
        if fitting.first()?.on(here.facet).is_within(SAME_LAND, here) {
            return Some(fitting[0]);
        }
        let way_there = |place: &&Place| walking_tiles(&world.content, here, place.on(here.facet)).unwrap_or(u32::MAX);
        fitting.into_iter().take(MOST_ROUTES).min_by_key(way_there)
    };
    places.get(wanted.join("_").as_str()).or_else(nearest)
}

fn unknown_place(world: &World, name: &str) -> Message {
    let name: String = name.chars().take(40).collect();
    let known = world.content.places.keys().flat_map(|id| id.split('_'));
    match words::nearest(&name.to_lowercase(), known) {
        Some(near) => UNKNOWN_PLACE_GUESS.with("name", &name).with("guess", near),
        None => UNKNOWN_PLACE.with("name", &name),
    }
}
