//! An escort to the capital, for a citizen who accepts it.

use super::Decree;
use crate::{
    model::{Key, MobileId},
    protocol::{Failure, Outcome},
    rules::{contact::offers, magic, movement, naming},
    world::{TravelMethod, World},
};

crate::messages! {
    OFFER("decree-escort-offer") =
        "{ $official }, { $title }, offers you an escort to { $capital }. Type `accept` or `decline`.";
    OFFERED("decree-escort-offered") = "You offer { $player } an escort to { $capital }.";
    OUT_OF_REACH("decree-escort-out-of-reach") =
        "The escort cannot take you. It takes nobody who could not recall from where they stand.";
    ARRIVED("decree-escort-arrived") = "The escort brings you to { $capital }.";
}

pub(super) fn offer_escort(world: &mut World, decree: &Decree, name: &str) -> Outcome {
    let traveller = naming::character(world, decree.official, name)?;
    decree.require_citizen(world, traveller)?;
    let capital = world.content.kingdoms.kingdoms.get(&decree.kingdom).ok_or(Failure::Gone)?.capital.clone();
    let city = world.content.places.get(&capital).ok_or(Failure::Gone)?.name.clone();
    offers::make(world, decree.official, traveller, "escort", move |world, accepted| {
        if accepted { escort(world, traveller, &capital) } else { Ok(()) }
    })?;
    world.tell(traveller, decree.signed(world, OFFER).with("capital", &city));
    world.tell(decree.official, OFFERED.with("player", world.definite_name(traveller)).with("capital", city));
    Ok(())
}

/// It is no way out of a fight, a jail or a dungeon that forbids recall.
fn escort(world: &mut World, traveller: MobileId, capital: &Key) -> Outcome {
    let capital = world.content.places.get(capital).ok_or(Failure::Gone)?;
    let (arrived, goal) = (ARRIVED.with("capital", &capital.name), capital.on(world.position_of(traveller)?.facet));
    let goal = magic::may_recall(world, traveller, goal).map_err(|_| OUT_OF_REACH)?;
    movement::travel(world, traveller, goal, TravelMethod::Gate)?;
    world.tell(traveller, arrived);
    Ok(())
}
