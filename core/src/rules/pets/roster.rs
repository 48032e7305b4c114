//! The list that `pets` shows.

use super::{breeding, feeding, loyalty, obedience};
use crate::{
    model::{
        Mobile, MobileId, Presence,
        pets::{Bond, Order, Service, Terms},
        words,
    },
    protocol::FollowerRow,
    rules::{combat, followers, naming},
    world::World,
};

/// `days_paid` comes from the hirelings' rules, which are a later subject.
pub fn roster(world: &World, owner: MobileId, days_paid: fn(&Mobile) -> Option<u64>) -> Vec<FollowerRow> {
    let Ok(me) = world.mobile(owner) else { return Vec::new() };
    let row = |pet: &Mobile| {
        let service = pet.service.as_deref()?;
        let (kind, outlook) = match service.terms {
            Terms::Tamed(_) if service.is_bonded() => ("bonded pet", "bonded".to_owned()),
            Terms::Tamed(tamed) => ("pet", prospects(world, me, pet, tamed.bond)),
            Terms::Hired(_) => ("hireling", format!("{} of pay left", words::counted(days_paid(pet)?, "day"))),
            Terms::Summoned(summoned) => {
                ("summon", format!("fades in {}", words::span(summoned.until.since(world.now()))))
            }
        };
        Some(FollowerRow {
            id: pet.id,
            name: pet.full_name(),
            kind: kind.into(),
            slots: followers::slots_of(world, &pet.template),
            place: place(world, me, pet),
            hits: pet.hits,
            order: doing(world, pet, service).into(),
            loyalty: loyalty::loyalty(pet),
            obeys: (obedience::control_chance(world, me, pet) / 10) as u8,
            outlook,
        })
    };
    followers::owned(world, owner).filter_map(row).collect()
}

fn prospects(world: &World, owner: &Mobile, pet: &Mobile, bond: Bond) -> String {
    match (breeding::time_to_grow(world, pet), bond) {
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
        Presence::RiddenBy(rider) => format!("ridden by {}", world.the(rider)),
        Presence::Present => {
            let whereabouts = naming::whereabouts(owner.position, pet.position);
            let place =
                world.content.places.around(pet.position).next().filter(|_| !world.is_in_view(owner.id, pet.id.into()));
            place.map_or(whereabouts.clone(), |(_, place)| format!("{}, {whereabouts}", place.name))
        }
    }
}

fn doing(world: &World, pet: &Mobile, service: &Service) -> String {
    match (combat::opponent(pet), service.order) {
        (Some(opponent), _) => format!("fight {}", world.the(opponent)),
        (_, Order::Follow(friend)) if friend != service.owner => format!("follow {}", world.the(friend)),
        (_, order) => <&str>::from(order).to_owned(),
    }
}
