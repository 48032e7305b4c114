//! The built-in world: that it is sound, and that one can get about in it.

mod doors;
mod gates;
mod geography;
mod inhabitants;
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

/// The id of the smallest place that holds the mobile.
fn whereabouts(town: &Town, mobile: MobileId) -> String {
    let world = town.world();
    world.content.places.around(position(town, mobile)).next().map(|(id, _)| id.to_string()).unwrap_or_default()
}
