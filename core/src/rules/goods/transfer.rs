//! The one way that items move: all is checked first, and like stacks join.

use super::{
    decay,
    room::{room_for, room_on_ground},
    stacks::{joins, like_stack},
};
use crate::{
    model::{GoldAccount, Item, ItemId, ItemPlace, LedgerReason, MobileId, Position},
    protocol::Outcome,
    rules::{creation, land},
    world::{NOT_THAT_MANY, World},
};

/// Moves a stack, or so many of it, and returns the stack that they are in afterwards.
pub fn transfer(world: &mut World, id: ItemId, amount: Option<u32>, to: ItemPlace) -> Outcome<ItemId> {
    transfer_onto(world, id, amount, to, None)
}

/// As `transfer`. Of the like stacks there, it joins this one first.
pub(super) fn transfer_onto(
    world: &mut World,
    id: ItemId,
    amount: Option<u32>,
    to: ItemPlace,
    onto: Option<ItemId>,
) -> Outcome<ItemId> {
    let mut part = world.item(id)?.clone();
    let whole = part.amount;
    part.amount = amount.unwrap_or(whole);
    NOT_THAT_MANY.unless((1..=whole).contains(&part.amount))?;
    room_for(world, &part, to)?;
    let stack = onto.filter(|&onto| joins(world, &part, onto)).or_else(|| like_stack(world, &part, to));
    world.split_item(id, part.amount)?;
    match stack {
        Some(stack) => merge(world, id, stack),
        None => world.move_item(id, to).map(|()| id),
    }
}

/// Puts down what no hand holds, such as a follower's load, within the limits on what its owner may drop.
pub fn let_fall(world: &mut World, owner: MobileId, item: ItemId, at: Position) -> Outcome {
    let at = land::rights::drop_spot(world, owner, at);
    room_on_ground(world, owner, world.item(item)?, at)?;
    transfer(world, item, None, ItemPlace::Ground(at)).map(drop)
}

/// Whether it, or anything in it, would never decay. Such things have rules of their own for where they may stand.
pub fn holds_lasting(world: &World, item: ItemId) -> bool {
    let mut all = world.contents_within(item).into_iter().chain([item]);
    all.any(|id| world.item(id).is_ok_and(|item| world.item_template(item).lasting))
}

fn merge(world: &mut World, id: ItemId, stack: ItemId) -> Outcome<ItemId> {
    world.merge_items(id, stack)?;
    decay::restart(world, stack)?;
    Ok(stack)
}

/// Joins a stack to a like one in the same place, as after a part of it was held out and not taken.
pub fn restack(world: &mut World, id: ItemId) -> Outcome {
    let item = world.item(id)?;
    let place =
        if let ItemPlace::Inside(container, _) = item.place { ItemPlace::Inside(container, None) } else { item.place };
    if let Some(stack) = like_stack(world, item, place) {
        world.merge_items(id, stack)?;
    }
    Ok(())
}

/// Puts a new item in a mobile's pack, or at its feet if there is no room.
pub fn give(world: &mut World, mobile: MobileId, item: Item, why: LedgerReason) -> Outcome<ItemId> {
    let place = pack_or_feet(world, mobile, &item)?;
    let stack = like_stack(world, &item, place);
    let id = world.add_item(item, place, why)?;
    stack.map_or(Ok(id), |stack| merge(world, id, stack))
}

/// As `give`, for coins that are made of an account's gold.
pub(super) fn give_from(world: &mut World, mobile: MobileId, coins: Item, from: GoldAccount) -> Outcome {
    let place = pack_or_feet(world, mobile, &coins)?;
    let stack = like_stack(world, &coins, place);
    let id = world.add_coins(coins, place, from)?;
    if let Some(stack) = stack {
        merge(world, id, stack)?;
    }
    Ok(())
}

fn pack_or_feet(world: &mut World, mobile: MobileId, item: &Item) -> Outcome<ItemPlace> {
    let pack = ItemPlace::Inside(creation::backpack(world, mobile)?, None);
    if room_for(world, item, pack).is_ok() {
        return Ok(pack);
    }
    Ok(ItemPlace::Ground(land::rights::drop_spot(world, mobile, world.mobile(mobile)?.position)))
}

/// The stacks of one template in a mobile's pack.
pub fn carried<'a>(world: &'a World, mobile: MobileId, template: &str) -> Vec<&'a Item> {
    world.packed(mobile).into_iter().filter_map(|id| world.item(id).ok()).filter(|it| it.template == template).collect()
}

pub fn count(world: &World, mobile: MobileId, template: &str) -> u64 {
    carried(world, mobile, template).iter().map(|stack| u64::from(stack.amount)).sum()
}

/// Destroys so many from a mobile's pack, or none if it has too few.
pub fn take(world: &mut World, mobile: MobileId, template: &str, mut wanted: u64, why: LedgerReason) -> Outcome {
    NOT_THAT_MANY.when(count(world, mobile, template) < wanted)?;
    for (id, amount) in carried(world, mobile, template).iter().map(|it| (it.id, it.amount)).collect::<Vec<_>>() {
        let part = wanted.min(amount.into());
        wanted -= part;
        if part > 0 {
            world.use_up(id, part as u32, why)?;
        }
    }
    Ok(())
}
