//! Bringing a character into this realm. It waits at the docks, as after a logout, until its player comes.

use super::{
    crossing::{Crossing, Passenger},
    left_behind, papers,
    sailing::DOCKS,
};
use crate::{
    model::{ItemId, ItemPlace, Key, Layer, LedgerReason, MobileId, Position},
    protocol::{Failure, Outcome},
    rules::{cluster, kingdoms::budgets},
    world::World,
};

crate::messages! {
    LANDED("voyages-landed") = "You have landed in the realm of { $realm }.";
    TURNED_BACK("voyages-turned-back") = "Your ship could not reach its port, and is back in the realm of { $realm }.";
}

pub(super) fn land(world: &mut World, crossing: &Crossing) -> Outcome {
    let passenger = &crossing.passenger;
    let realm = cluster::own_realm(world).ok_or_else(|| Failure::fault("a ship landed in no realm"))?.clone();
    let record = left_behind::record_to_fill(world, passenger)?;
    let travellers = crossing.unpack(world, &realm, record)?;
    let (character, stand_ins) = (travellers.character.id, papers::stand_ins(&travellers.items));
    world.bring_in(travellers, berth(world, passenger), LedgerReason::OTHER_REALMS)?;
    cluster::count_in(world, crossing.cargo());

    let account = world.player(character)?.account.clone();
    let account = world.tables.accounts.get_or_default(account);
    account.last_played = Some(character);
    if record.is_none() {
        account.characters.push(character);
        budgets::forgo_sleep_bonus(world, character)?;
    }
    unpack_papers_and_boxes(world, character, &realm, &stand_ins)?;
    let news = if passenger.from == realm { TURNED_BACK } else { LANDED };
    world.tell_or_keep(character, news.with("realm", &realm));
    tracing::info!("{} landed from {}", passenger.name, passenger.from);
    Ok(())
}

/// The docks that it left from, or else any, or else where new characters start.
fn berth(world: &World, passenger: &Passenger) -> Position {
    let places = &world.content.places;
    let same_docks = places.get(&passenger.docks).filter(|place| place.has_rule(DOCKS));
    let any_docks = places.values().find(|place| place.has_rule(DOCKS));
    let place = same_docks.or(any_docks).or(places.get(&world.settings().world.start));
    place.map(|place| place.on(passenger.facet)).unwrap_or_default()
}

/// Gives the character its papers of this realm, and whatever its record was given while it was away.
pub(super) fn unpack_papers_and_boxes(
    world: &mut World,
    character: MobileId,
    realm: &Key,
    stand_ins: &[ItemId],
) -> Outcome {
    for &stand_in in stand_ins {
        papers::moved(world, stand_in)?;
    }
    papers::take_back(world, character, realm, stand_ins)?;
    for layer in [Layer::Backpack, Layer::Bank] {
        merge_containers(world, character, layer)?;
    }
    Ok(())
}

/// The newest is the one that has sailed.
fn merge_containers(world: &mut World, character: MobileId, layer: Layer) -> Outcome {
    let mut containers = world.mobile(character)?.worn.clone();
    containers.retain(|&id| world.item(id).is_ok_and(|item| item.place == ItemPlace::Worn(character, layer)));
    let Some(kept) = containers.pop() else { return Ok(()) };
    for spare in containers {
        for item in world.item(spare)?.contents.clone() {
            world.move_item(item, ItemPlace::Inside(kept, None))?;
        }
        world.remove_item(spare, LedgerReason::OWN_CONTAINERS)?;
    }
    Ok(())
}
