//! Who comes along when a player travels.

use super::service::service_mut;
use super::state::Order;
use crate::{
    model::{Mobile, MobileId, Position, words},
    protocol::{MoveKind, Outcome},
    rules::{combat, followers},
    world::{TravelMethod, VIEW_RANGE, World},
};

crate::messages! {
    LEFT_BEHIND("pets-left-behind") = "You have left { $only } behind.";
}

const NEAR_ENOUGH: u16 = 3;

pub(super) fn come_along(world: &mut World, traveller: MobileId, from: Position, way: TravelMethod) -> Outcome {
    let to = world.position_of(traveller)?;
    let comes = |pet: &&Mobile| {
        let Some(service) = pet.service.as_ref().filter(|it| it.takes_orders() && it.order != Order::Stay) else {
            return false;
        };
        let is_ready = pet.is_present() && pet.position.is_within(NEAR_ENOUGH, from) && combat::opponent(pet).is_none();
        is_ready && (way == TravelMethod::Gate || (way == TravelMethod::Recall && service.is_bonded()))
    };
    for pet in followers::owned(world, traveller).filter(comes).map(|pet| pet.id).collect::<Vec<_>>() {
        world.place(pet, to, MoveKind::CaughtUp)?;
        let service = service_mut(world, pet)?;
        if let Order::Patrol { .. } = service.order {
            service.order = Order::Follow(traveller);
        }
    }
    let meant_to_come = |pet: &&Mobile| {
        let was_following =
            pet.service.as_ref().is_some_and(|it| matches!(it.order, Order::Follow(_) | Order::Guard | Order::Come));
        was_following
            && pet.is_present()
            && pet.position.is_within(VIEW_RANGE, from)
            && !pet.position.is_within(VIEW_RANGE, to)
    };
    let left: Vec<_> = followers::owned(world, traveller).filter(meant_to_come).map(Mobile::definite_name).collect();
    match &left[..] {
        [] => {}
        [only] => world.tell(traveller, LEFT_BEHIND.with("only", only)),
        many => world.tell(traveller, LEFT_BEHIND.with("only", words::counted(many.len() as u64, "follower"))),
    }
    Ok(())
}
