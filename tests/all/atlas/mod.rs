//! The world, built in or installed: that it is sound, and that one can get about in it.

mod doors;
mod edits;
mod gates;
mod geography;
mod inhabitants;
pub mod installed;
mod journeys;

use liegeward_core::model::{MobileId, Position};

use crate::town::Town;

/// With no creatures to stand in a doorway or start a fight.
fn empty_town() -> (Town, MobileId) {
    let mut town = Town::with(&["ultima.spawns.enabled=false"]);
    let mara = town.newcomer("Mara");
    (town, mara)
}

fn position(town: &Town, mobile: MobileId) -> Position {
    town.world().position_of(mobile).unwrap()
}

fn tile(town: &Town, mobile: MobileId) -> (u16, u16) {
    (position(town, mobile).x, position(town, mobile).y)
}

/// Goes to every place that `places` lists, always to the nearest that is left.
fn tour(town: &mut Town, walker: MobileId) {
    let content = town.hub().content();
    let mut left: Vec<_> = content.places.iter().filter(|(_, place)| place.is_listed()).collect();
    while !left.is_empty() {
        let here = position(town, walker);
        left.sort_by_key(|(_, place)| std::cmp::Reverse(place.on(here.facet).distance(here)));
        let (id, place) = left.pop().unwrap();
        let read = town.types(walker, &format!("go {id}"));
        assert_eq!(position(town, walker), place.on(here.facet), "from {here} to {id}:\n{read}");
        town.types(walker, "cancel");
    }
}

/// The id of the smallest place that holds the mobile.
fn whereabouts(town: &Town, mobile: MobileId) -> String {
    let world = town.world();
    world.content.places.around(position(town, mobile)).next().map(|(id, _)| id.to_string()).unwrap_or_default()
}
