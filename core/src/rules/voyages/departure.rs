//! Taking a character out of this realm.

use super::{
    crossing::{Crossing, Passenger},
    directions, landing, papers,
    shipping::Depart,
};
use crate::{
    model::{Key, LedgerReason, MobileId},
    protocol::{Event, Outcome},
    rules::{cluster, pets},
    world::{GameEvent, Travellers, World},
};

crate::messages! {
    CAST_OFF("voyages-cast-off") = "You sail for the realm of { $realm }. { $directions }";
    SEEN_SAILING("voyages-seen-sailing") = "{ $player } sails for the realm of { $realm }.";
}

const NOTICED_WITHIN: u16 = 12;

pub(super) fn check_fits(world: &World, player: MobileId, passenger: &Passenger) -> Outcome {
    Crossing::pack(world, passenger.clone(), &mut world.copy_travellers(player, None)?).map(drop)
}

/// The player leaves the game as at a logout, and within the same command the character leaves the realm.
pub(super) fn begin(world: &mut World, player: MobileId, passenger: Passenger, to: Key) -> Outcome {
    pets::embark(world, player)?;
    world.player_mut(player)?.voyager.serial = Some(passenger.serial);
    let seen = SEEN_SAILING.with("player", &passenger.name).with("realm", &to);
    world.tell_others(player, NOTICED_WITHIN, Event::Narration(seen.into()));
    world.report(GameEvent::Leaving(player));
    world.then(move |world| {
        let sailed = cast_off(world, player, passenger, to);
        world.tell_if_refused(player, sailed);
    });
    Ok(())
}

fn cast_off(world: &mut World, player: MobileId, passenger: Passenger, to: Key) -> Outcome {
    let from = passenger.from.clone();
    let mut travellers = without_papers(world, player, &from)?;
    let sent = Crossing::pack(world, passenger, &mut travellers).and_then(|crossing| {
        let cargo = crossing.cargo();
        cluster::send(world, &Depart { to: to.clone(), crossing })?;
        Ok(cargo)
    });
    let farewell = match &sent {
        Ok(_) => CAST_OFF.with("realm", &to).with("directions", directions::for_player(world, player, &to)),
        Err(failure) => failure.message(),
    };
    world.send(player, Event::Dismissed(farewell.into()));
    world.take_offline(player)?;
    let Ok(cargo) = sent else {
        // It fitted a moment ago, and the stand-ins of its papers or a script have added to it.
        return landing::unpack_papers_and_boxes(world, player, &from, &papers::stand_ins(&travellers.items));
    };
    tracing::info!("{} sailed for {to}", travellers.character.name);
    cluster::count_out(world, cargo);
    empty_record(world, &travellers, to, LedgerReason::OTHER_REALMS)
}

/// Sets the character's papers aside, and copies all the rest.
pub(super) fn without_papers(world: &mut World, character: MobileId, realm: &Key) -> Outcome<Travellers> {
    let with_papers = world.copy_travellers(character, None)?;
    match papers::set_aside(world, character, realm, &with_papers.items)? {
        Some(bank_box) => world.copy_travellers(character, Some(bank_box)),
        None => Ok(with_papers),
    }
}

pub(super) fn empty_record(world: &mut World, travellers: &Travellers, to: Key, sink: LedgerReason) -> Outcome {
    world.take_out(travellers, sink)?;
    let voyager = &mut world.player_mut(travellers.character.id)?.voyager;
    voyager.sailed_for = Some(to);
    voyager.origins.clear();
    Ok(())
}
