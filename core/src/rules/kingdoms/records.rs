//! Looking kingdoms up: a player's, the nearest, and each one's name and treasury.

use crate::{
    model::{Gold, GoldAccount, Key, MobileId, Position},
    world::World,
};

/// The id of the kingdom that a player belongs to.
pub fn of(world: &World, player: MobileId) -> Key {
    let sworn = world.player(player).ok().and_then(|player| player.citizen.kingdom.clone());
    let first = || world.content.kingdoms.kingdoms.iter().find(|(_, it)| it.first).map(|(id, _)| id.clone());
    sworn.or_else(first).unwrap_or_default()
}

/// The kingdom whose capital is nearest.
pub fn nearest(world: &World, at: Position) -> Key {
    let distance = |capital: &Key| world.content.places.get(capital).map(|place| place.on(at.facet).distance(at));
    let nearest = world.content.kingdoms.kingdoms.iter().min_by_key(|(_, kingdom)| distance(&kingdom.capital));
    nearest.map(|(id, _)| id.clone()).unwrap_or_default()
}

pub fn name<'a>(world: &'a World, kingdom: &str) -> &'a str {
    world.content.kingdoms.kingdoms.get(kingdom).map_or("no kingdom", |kingdom| &kingdom.name)
}

pub(super) fn treasury(world: &World, kingdom: &str) -> Gold {
    world.balance(&GoldAccount::Treasury(kingdom.into()))
}
