//! The records that characters leave behind. One lasts for as long as its character does.

use super::{crossing::Passenger, directions, papers, restoring};
use crate::{
    model::MobileId,
    protocol::{Failure, Message, Outcome},
    rules::{characters, cluster, goods::money, land::plots, servants},
    world::World,
};

crate::messages! {
    HOLDS_THINGS_HERE("voyages-tie-holds-things") =
        "{ $player } is in the realm of { $realm }, and has servants, land, pets, goods or gold here.";
    HOLDS_PAPERS("voyages-tie-holds-papers") = "{ $player } is here, and has servants or land in another realm.";
}

/// The record that a landing character takes over, if it has been here before.
pub(super) fn record_to_fill(world: &mut World, passenger: &Passenger) -> Outcome<Option<MobileId>> {
    let Some(named) = world.character_named(&passenger.name) else { return Ok(None) };
    if world.player(named)?.voyager.serial == Some(passenger.serial) {
        restoring::strike_off(world, named, passenger.from.clone())?;
        return Ok(Some(named));
    }
    if world.is_abroad(named) {
        characters::erase(world, named)?;
    } else {
        // The directory should have prevented this. Neither of the two is lost.
        world.rename_character(named, &characters::free_variant(world, &passenger.name))?;
        let clash = Failure::fault(format!("{} landed, and another of that name was renamed", passenger.name));
        world.expect_success::<()>("a landing", Err(clash));
    }
    Ok(None)
}

/// The directory's entry for this name has changed. The character may have been renamed, or deleted for good.
pub(super) fn review(world: &mut World, name: &str) -> Outcome {
    let Some(record) = world.character_named(name).filter(|&id| world.is_abroad(id)) else { return Ok(()) };
    let player = world.player(record)?;
    let is_the_same = |entry: &&cluster::CharacterEntry| Some(entry.serial) == player.voyager.serial;
    if cluster::character(world, name).filter(is_the_same).is_some() {
        return Ok(());
    }
    let renamed = cluster::characters_of(world, &player.account).into_iter().find(is_the_same);
    match renamed.map(|entry| entry.name.clone()) {
        Some(new_name) => world.rename_character(record, &new_name),
        None => characters::erase(world, record),
    }
}

/// The world is alone again, so nobody can come back.
pub(super) fn drop_all(world: &mut World) -> Outcome {
    for record in world.characters().filter(|&id| world.is_abroad(id)).collect::<Vec<_>>() {
        characters::erase(world, record)?;
    }
    Ok(())
}

/// What players would lose if this world left its cluster now. It reads every character.
pub fn ties_abroad(world: &World) -> Vec<Message> {
    let mut ties = Vec::new();
    for character in world.characters() {
        let Ok(held) = world.copy_travellers(character, None) else { continue };
        let name = &held.character.name;
        if let Some(realm) = directions::realm_of(world, character) {
            let has_goods = held.items.iter().any(|item| !item.contents.is_empty());
            let has_land = plots::held_by(world, character).next().is_some();
            let has_servants = servants::employs_any(world, character);
            let has_gold = money::balance(world, character).0 > 0;
            if has_goods || has_land || has_servants || has_gold || !held.character.owned.is_empty() {
                ties.push(HOLDS_THINGS_HERE.with("player", name).with("realm", realm));
            }
        } else if !papers::stand_ins(&held.items).is_empty() {
            ties.push(HOLDS_PAPERS.with("player", name));
        }
    }
    ties
}
