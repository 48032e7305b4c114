//! Who comes along when a player travels.

use super::{service::service_mut, state::Order};
use crate::{
    model::{Mobile, MobileId, Position},
    protocol::{MoveKind, Outcome},
    rules::{combat, followers},
    world::{TravelMethod, VIEW_RANGE, World},
};

crate::messages! {
    LEFT_BEHIND("pets-left-behind") = "You have left { $pet } behind.";
    MANY_LEFT_BEHIND("pets-many-left-behind") = "You have left { $count } { $count ->
        [one] follower
        *[other] followers
        } behind.";
}

const NEAR_ENOUGH: u16 = 3;

pub(super) fn come_along(world: &mut World, traveller: MobileId, from: Position, way: TravelMethod) -> Outcome {
    let to = world.position_of(traveller)?;
    let coming: Vec<_> =
        followers::owned(world, traveller).filter(|pet| comes_along(pet, from, way)).map(|pet| pet.id).collect();
    for pet in coming {
        world.place(pet, to, MoveKind::CaughtUp)?;
        let service = service_mut(world, pet)?;
        if let Order::Patrol { .. } = service.order {
            service.order = Order::Follow(traveller);
        }
    }
    let left = followers::owned(world, traveller).filter(|pet| is_left_behind(pet, from, to));
    let names: Vec<_> = left.map(Mobile::definite_name).collect();
    match &names[..] {
        [] => {}
        [name] => world.tell(traveller, LEFT_BEHIND.with("pet", name)),
        many => world.tell(traveller, MANY_LEFT_BEHIND.with("count", many.len())),
    }
    Ok(())
}

pub(super) fn comes_along(pet: &Mobile, from: Position, way: TravelMethod) -> bool {
    let Some(service) = &pet.service else { return false };
    let is_willing = service.takes_orders() && service.order != Order::Stay && combat::opponent(pet).is_none();
    let is_near = pet.is_present() && pet.position.is_within(NEAR_ENOUGH, from);
    let is_carried = way == TravelMethod::Gate || (way == TravelMethod::Recall && service.is_bonded());
    is_willing && is_near && is_carried
}

/// Whether it was keeping up with its owner, and has now lost sight of them.
fn is_left_behind(pet: &Mobile, from: Position, to: Position) -> bool {
    let Some(service) = &pet.service else { return false };
    matches!(service.order, Order::Follow(_) | Order::Guard | Order::Come)
        && pet.is_present()
        && pet.position.is_within(VIEW_RANGE, from)
        && !pet.position.is_within(VIEW_RANGE, to)
}
