//! The list that `pets` shows.

use super::{
    feeding, foals, loyalty, obedience,
    state::{Bond, FollowerService, Order, ServiceTerms},
};
use crate::{
    model::{Item, ItemId, Mobile, MobileId, Pool, Position, Presence, words},
    protocol::{FollowerKind, FollowerRow, Message, Outcome},
    rules::{combat, followers, naming},
    world::{VIEW_RANGE, World},
};

crate::messages! {
    PENNED("pets-roster-penned") = "in the pen of your house";
    FOR_SALE("pets-roster-for-sale") = "with your seller";
    BONDED("pets-roster-bonded") = "bonded";
    FADES_IN("pets-roster-fades-in") = "fades in { $time }";
    CAN_BE_RAISED("pets-roster-can-be-raised") = "can be raised for { $time }";
    GROWN_IN("pets-roster-grown-in") = "grown in { $time }";
    NEEDS_SKILL("pets-roster-needs-skill") = "needs more Animal Taming to bond";
    BONDS_IN("pets-roster-bonds-in") = "bonds in { $time }";
    BONDS_AT_MEAL("pets-roster-bonds-at-meal") = "bonds at its next meal";
    NEEDS_FOOD("pets-roster-needs-food") = "feed it to begin a bond";
    AT_PLACE("pets-roster-at-place") = "{ $place }, { $whereabouts }";
    STABLED("pets-roster-stabled") = "stabled";
    RIDDEN_BY_YOU("pets-roster-ridden-by-you") = "ridden by you";
    RIDDEN_BY("pets-roster-ridden-by") = "ridden by { $rider }";
    DEAD("pets-roster-dead") = "dead";
    NO_ORDER("pets-roster-no-order") = "none";
    FIGHT("pets-roster-fight") = "fight { $opponent }";
    FOLLOW_FRIEND("pets-roster-follow-friend") = "follow { $friend }";
    FOLLOW("pets-roster-follow") = "follow";
    COME("pets-roster-come") = "come";
    STAY("pets-roster-stay") = "stay";
    GUARD("pets-roster-guard") = "guard";
    PATROL("pets-roster-patrol") = "patrol";
}

/// `pay_left` comes from the hirelings' rules, which import these.
pub fn roster(world: &World, owner: MobileId, pay_left: fn(&World, &Mobile) -> String) -> Vec<FollowerRow> {
    let Ok(owner) = world.mobile(owner) else { return Vec::new() };
    let living = followers::owned(world, owner.id).filter_map(|pet| follower_row(world, owner, pet, pay_left));
    let dead = corpses(world, owner).filter_map(|corpse| corpse_row(world, owner, corpse));
    living.chain(dead).collect()
}

fn follower_row(
    world: &World,
    owner: &Mobile,
    pet: &Mobile,
    pay_left: fn(&World, &Mobile) -> String,
) -> Option<FollowerRow> {
    let service = pet.service.as_deref()?;
    let (kind, outlook) = match service.terms {
        ServiceTerms::Tamed(_) if service.is_bonded() => (FollowerKind::BondedPet, BONDED.into()),
        ServiceTerms::Tamed(tamed) => (FollowerKind::Pet, bond_outlook(world, owner, pet, tamed.bond).into()),
        ServiceTerms::Hired(_) => (FollowerKind::Hireling, pay_left(world, pet)),
        ServiceTerms::Summoned(summoned) => {
            (FollowerKind::Summon, FADES_IN.with("time", words::span(summoned.until.since(world.now()))).into())
        }
    };
    Some(FollowerRow {
        id: pet.id,
        name: pet.full_name(),
        kind,
        slots: followers::slots(world, pet),
        is_active: followers::is_active(pet),
        place: place(world, owner, pet),
        hits: pet.hits,
        order: current_order(world, pet, service).to_string().into(),
        loyalty: loyalty::loyalty(pet),
        obeys: (obedience::control_chance(world, owner, pet) / 10) as u8,
        outlook,
    })
}

/// The corpses of a player's bonded pets that can still be raised.
pub(super) fn corpses<'a>(world: &'a World, owner: &'a Mobile) -> impl Iterator<Item = &'a Item> {
    let ids = owner.player.iter().flat_map(|player| &player.keeper.corpses);
    ids.filter_map(|&id| world.item(id).ok())
}

pub(super) fn remember_corpse(world: &mut World, corpse: ItemId) -> Outcome {
    let service = world.item(corpse)?.details().corpse.as_ref().and_then(|corpse| corpse.service());
    let Some(service) = service else { return Ok(()) };
    let owner = world.mobile(service.owner)?;
    let (owner, ids) = (owner.id, corpses(world, owner).map(|it| it.id).chain([corpse]).collect());
    world.player_mut(owner)?.keeper.corpses = ids;
    Ok(())
}

pub(super) fn time_to_decay(world: &World, corpse: &Item) -> Option<String> {
    Some(words::span(corpse.details().timers.values().max()?.since(world.now())))
}

fn corpse_row(world: &World, owner: &Mobile, item: &Item) -> Option<FollowerRow> {
    let corpse = item.details().corpse.as_ref()?;
    Some(FollowerRow {
        id: MobileId::default(),
        name: corpse.name().to_string(),
        kind: FollowerKind::BondedPet,
        slots: 0,
        is_active: false,
        place: whereabouts(world, owner, world.position_of(item.id).ok()?),
        hits: Pool::default(),
        order: DEAD.to_string().into(),
        loyalty: corpse.service()?.tamed().map(|tamed| tamed.loyalty),
        obeys: 0,
        outlook: CAN_BE_RAISED.with("time", time_to_decay(world, item)?).into(),
    })
}

/// What is out of view is given the name of its place too.
pub(super) fn whereabouts(world: &World, owner: &Mobile, at: Position) -> String {
    let whereabouts = naming::whereabouts(owner.position, at);
    match world.content.places.around(at).next() {
        Some((_, place)) if !at.is_within(VIEW_RANGE, owner.position) => {
            AT_PLACE.with("place", &place.name).with("whereabouts", whereabouts).into()
        }
        _ => whereabouts,
    }
}

fn bond_outlook(world: &World, owner: &Mobile, pet: &Mobile, bond: Bond) -> Message {
    if let Some(left) = foals::time_to_grow(world, pet) {
        return GROWN_IN.with("time", left);
    }
    if !feeding::may_bond(world, owner, pet) {
        return NEEDS_SKILL;
    }
    let Bond::Growing(since) = bond else { return NEEDS_FOOD };
    let left = feeding::bonding_time(world).saturating_sub(since.age(world.now()));
    if left.is_zero() { BONDS_AT_MEAL } else { BONDS_IN.with("time", words::span(left)) }
}

fn place(world: &World, owner: &Mobile, pet: &Mobile) -> String {
    match pet.presence {
        Presence::Penned => PENNED.into(),
        Presence::ForSale => FOR_SALE.into(),
        Presence::Stabled | Presence::Away | Presence::InItem(_) => STABLED.into(),
        Presence::RiddenBy(rider) if rider == owner.id => RIDDEN_BY_YOU.into(),
        Presence::RiddenBy(rider) => RIDDEN_BY.with("rider", world.definite_name(rider)).into(),
        Presence::Present => whereabouts(world, owner, pet.position),
    }
}

fn current_order(world: &World, pet: &Mobile, service: &FollowerService) -> Message {
    if !pet.is_present() {
        return NO_ORDER;
    }
    if let Some(opponent) = combat::opponent(pet) {
        return FIGHT.with("opponent", world.definite_name(opponent));
    }
    match service.order {
        Order::Follow(friend) if friend != service.owner => FOLLOW_FRIEND.with("friend", world.definite_name(friend)),
        Order::Follow(_) => FOLLOW,
        Order::Come => COME,
        Order::Stay => STAY,
        Order::Guard => GUARD,
        Order::Patrol { .. } => PATROL,
    }
}
