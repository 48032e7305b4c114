//! Turning parcels into goods for a customer.

use super::{counters::is_counter, crowding, custody};
use crate::{
    content::items::BANK_BOX,
    model::{Grams, Item, ItemId, ItemPlace, Layer, LedgerReason, Liquid, MobileId},
    protocol::Outcome,
    rules::{
        creation,
        goods::{check_room, liquids},
        market::state::Parcel,
    },
    world::World,
};

crate::messages! {
    NO_BARREL("merchant-no-barrel") = "I need an empty barrel that holds { $weight } for that, so nothing is bought.";
    NO_SPACE("merchant-no-space") = "My containers have no room for { $weight } more, so nothing is bought.";
}

pub(super) fn is_liquid(world: &World, parcel: &Parcel) -> bool {
    world.content.items.or_forgotten(&parcel.ware).is("liquid")
}

/// The first of these merchants' containers that takes all the parcels, which are of one ware. If others have taken one
/// up, the customer's own pack or vessel will do.
pub(super) fn choose_counter(
    world: &World,
    customer: MobileId,
    counters: &[ItemId],
    parcels: &[Parcel],
) -> Outcome<ItemId> {
    let weight: Grams = parcels.iter().map(Parcel::weight).sum();
    let liquid = parcels.iter().find(|parcel| is_liquid(world, parcel));
    let mut containers: Vec<_> = counters.iter().copied().filter(|&it| is_counter(world, it)).collect();
    if world.is_online(customer) && containers.iter().any(|&it| crowding::is_taken_up(world, customer, it)) {
        match liquid {
            Some(_) => containers.extend(world.packed(customer)),
            None => containers.extend(world.worn_on(customer, Layer::Backpack)),
        }
    }
    let mut containers = containers.into_iter();
    let chosen = match liquid {
        Some(liquid) => containers.find(|&barrel| can_be_filled(world, barrel, &liquid.ware, weight)).ok_or(NO_BARREL),
        None => containers.find(|&it| check_room(world, it, parcels.len(), weight).is_ok()).ok_or(NO_SPACE),
    };
    chosen.map_err(|refusal| refusal.with("weight", weight).into())
}

fn can_be_filled(world: &World, barrel: ItemId, liquid: &str, weight: Grams) -> bool {
    liquids::is_empty(world, barrel) && liquids::room(world, barrel, liquid).is_ok_and(|room| room >= weight)
}

/// Returns the container that the goods are in. Stacks that no counter takes go to the customer's bank box. A liquid
/// that no barrel takes is refused.
pub(super) fn hand_over(
    world: &mut World,
    customer: MobileId,
    counters: &[ItemId],
    parcels: &[Parcel],
) -> Outcome<ItemId> {
    let counter = choose_counter(world, customer, counters, parcels);
    if parcels.iter().any(|parcel| is_liquid(world, parcel)) {
        let barrel = counter?;
        for parcel in parcels {
            let liquid = Liquid { kind: parcel.ware.clone(), grams: parcel.weight(), quality: parcel.quality };
            liquids::fill(world, barrel, liquid)?;
        }
        custody::left(world, customer, barrel)?;
        return Ok(barrel);
    }
    let mut stacks = Vec::new();
    for parcel in parcels {
        stacks.push(new_stack(world, parcel)?);
    }
    world.check_item_ids(stacks.len())?;
    let container = match counter {
        Ok(counter) => counter,
        Err(_) => creation::own_container(world, customer, Layer::Bank, BANK_BOX)?,
    };
    for stack in stacks {
        let stack = world.add_item(stack, ItemPlace::Inside(container, None), LedgerReason::MARKET)?;
        custody::left(world, customer, stack)?;
    }
    Ok(container)
}

/// A parcel as an item that is not in the world yet.
fn new_stack(world: &mut World, parcel: &Parcel) -> Outcome<Item> {
    let mut item = creation::item(world, &parcel.ware, parcel.amount)?;
    let template = world.item_template(&item);
    let material = parcel.material.clone().filter(|own| Some(own) != template.material.as_ref());
    let weight = Some(parcel.each).filter(|&each| each != template.weight);
    item.quality = Some(parcel.quality);
    (item.details_mut().material, item.details_mut().weight) = (material, weight);
    Ok(item)
}
