//! The list that `pets` shows.

use super::state::{Bond, Order, Service, Terms};
use super::{feeding, foals, loyalty, obedience};
use crate::{
    model::{Item, ItemId, Mobile, MobileId, Pool, Position, Presence, Prop, words},
    protocol::{FollowerRow, Outcome},
    rules::{combat, followers, naming, refusals::SILENT},
    world::{VIEW_RANGE, World},
};

const CORPSES: &str = "pet.corpses";

/// `pay_left` comes from the hirelings' rules, which are a later subject.
pub fn roster(world: &World, owner: MobileId, pay_left: fn(&World, &Mobile) -> String) -> Vec<FollowerRow> {
    let Ok(me) = world.mobile(owner) else { return Vec::new() };
    let row = |pet: &Mobile| {
        let service = pet.service.as_deref()?;
        let (kind, outlook) = match service.terms {
            Terms::Tamed(_) if service.is_bonded() => ("bonded pet", "bonded".to_owned()),
            Terms::Tamed(tamed) => ("pet", prospects(world, me, pet, tamed.bond)),
            Terms::Hired(_) => ("hireling", pay_left(world, pet)),
            Terms::Summoned(summoned) => {
                ("summon", format!("fades in {}", words::span(summoned.until.since(world.now()))))
            }
        };
        Some(FollowerRow {
            id: pet.id,
            name: pet.full_name(),
            kind: kind.into(),
            slots: followers::slots_of(world, &pet.template),
            is_active: followers::is_active(pet),
            place: place(world, me, pet),
            hits: pet.hits,
            order: doing(world, pet, service).into(),
            loyalty: loyalty::loyalty(pet),
            obeys: (obedience::control_chance(world, me, pet) / 10) as u8,
            outlook,
        })
    };
    followers::owned(world, owner)
        .filter_map(row)
        .chain(corpses(world, me).filter_map(|it| fallen(world, me, it)))
        .collect()
}

/// The corpses of a player's bonded pets that can still be raised.
fn corpses<'a>(world: &'a World, owner: &'a Mobile) -> impl Iterator<Item = &'a Item> {
    let ids = owner.props.get(CORPSES).and_then(Prop::as_array).into_iter().flatten();
    ids.filter_map(|id| world.item(ItemId(id.as_u64()?.try_into().ok()?)).ok())
}

pub(super) fn remember_corpse(world: &mut World, corpse: ItemId) -> Outcome {
    let service = world.item(corpse)?.details().corpse.as_ref().and_then(|corpse| corpse.service.as_ref());
    let owner = world.mobile(service.ok_or(SILENT)?.owner)?;
    let (owner, ids) = (owner.id, corpses(world, owner).map(|it| it.id.0).chain([corpse.0]).collect());
    world.mobile_mut(owner)?.props.insert(CORPSES.into(), ids);
    Ok(())
}

fn fallen(world: &World, owner: &Mobile, item: &Item) -> Option<FollowerRow> {
    let (corpse, decays) = (item.details().corpse.as_ref()?, item.details().timers.values().max()?);
    Some(FollowerRow {
        id: MobileId::default(),
        name: corpse.name.to_string(),
        kind: "bonded pet".into(),
        slots: 0,
        is_active: false,
        place: whereabouts(world, owner, world.position_of(item.id).ok()?),
        hits: Pool::default(),
        order: "dead".into(),
        loyalty: corpse.service.as_ref()?.tamed().map(|tamed| tamed.loyalty),
        obeys: 0,
        outlook: format!("can be raised for {}", words::span(decays.since(world.now()))),
    })
}

/// What is out of view is given the name of its place too.
fn whereabouts(world: &World, owner: &Mobile, at: Position) -> String {
    let way = naming::whereabouts(owner.position, at);
    let place = world.content.places.around(at).next().filter(|_| !at.is_within(VIEW_RANGE, owner.position));
    place.map_or(way.clone(), |(_, place)| format!("{}, {way}", place.name))
}

fn prospects(world: &World, owner: &Mobile, pet: &Mobile, bond: Bond) -> String {
    match (foals::time_to_grow(world, pet), bond) {
        (Some(left), _) => format!("grown in {left}"),
        _ if !feeding::may_bond(world, owner, pet) => "needs more Animal Taming to bond".to_owned(),
        (_, Bond::Growing(since)) => match feeding::bonding_time(world).checked_sub(world.now().since(since)) {
            Some(left) if !left.is_zero() => format!("bonds in {}", words::span(left)),
            _ => "bonds at its next meal".to_owned(),
        },
        _ => "feed it to begin a bond".to_owned(),
    }
}

fn place(world: &World, owner: &Mobile, pet: &Mobile) -> String {
    match pet.presence {
        Presence::Stabled | Presence::Away => "stabled".to_owned(),
        Presence::RiddenBy(rider) if rider == owner.id => "ridden by you".to_owned(),
        Presence::RiddenBy(rider) => format!("ridden by {}", world.definite_name(rider)),
        Presence::Present => whereabouts(world, owner, pet.position),
    }
}

fn doing(world: &World, pet: &Mobile, service: &Service) -> String {
    match (combat::opponent(pet), service.order) {
        _ if !pet.is_present() => "none".to_owned(),
        (Some(opponent), _) => format!("fight {}", world.definite_name(opponent)),
        (_, Order::Follow(friend)) if friend != service.owner => format!("follow {}", world.definite_name(friend)),
        (_, order) => <&str>::from(order).to_owned(),
    }
}
