//! The one way that items move: all is checked first, and like stacks join.

use super::decay;
use crate::{
    model::{GoldAccount, Grams, Item, ItemId, ItemPlace, LedgerReason, MobileId, Position},
    protocol::Outcome,
    rules::{creation, land},
    world::{INSIDE_ITSELF, NOT_THAT_MANY, VIEW_RANGE, World},
};

crate::messages! {
    pub(super) NOT_A_CONTAINER("goods-not-a-container") = "That is not a container.";
    TOO_MANY("goods-transfer-too-many", cliloc 1080017) = "That container cannot hold more items.";
    TOO_HEAVY("goods-too-heavy", cliloc 1080016) = "That container cannot hold more weight.";
    TOO_DEEP("goods-too-deep") = "Containers go no more than { $most } deep.";
    LAYER_TAKEN("goods-layer-taken") = "Something else is worn there.";
    FULL_OF_LIQUID("goods-full-of-liquid") = "That has liquid in it.";
    PILE_TOO_HIGH("goods-pile-too-high") = "No more can be piled up on that spot.";
    TOO_MUCH_ABOUT("goods-too-much-about") = "Too much lies about here already. Put it in a container, or go elsewhere.";
}

const MAX_NESTING: usize = 8;
/// The stacks that players can leave on one tile.
const MAX_PILE: usize = 125;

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

/// Whether an item, in the world or not yet, may go there.
pub fn room_for(world: &World, item: &Item, place: ItemPlace) -> Outcome {
    let container = match place {
        ItemPlace::Ground(_) => return Ok(()),
        ItemPlace::Worn(bearer, layer) => {
            return LAYER_TAKEN.when(world.worn_on(bearer, layer).is_some_and(|it| it != item.id));
        }
        ItemPlace::Inside(container, _) => container,
    };
    FULL_OF_LIQUID.when(world.item(container)?.details().liquid.is_some())?;
    let chain: Vec<_> = [container].into_iter().chain(world.containers_of(container)).collect();
    INSIDE_ITSELF.when(chain.contains(&item.id))?;
    let within = world.contents_within(item.id);
    let own_depth = within.iter().map(|&id| world.containers_of(id).take_while(|&it| it != item.id).count() + 1).max();
    TOO_DEEP.with("most", MAX_NESTING).when(chain.len() + own_depth.unwrap_or(0) > MAX_NESTING)?;
    let stacks = within.len() + usize::from(like_stack(world, item, place).is_none());
    let weight = whole_weight(world, item);
    let is_whole = world.item(item.id).is_ok_and(|stack| stack.amount == item.amount);
    for outer in chain {
        // What moves about within a container adds no weight to it, and adds a stack only if it is split off.
        match world.containers_of(item.id).any(|around| around == outer) {
            true if is_whole => check_room(world, outer, 0, Grams(0))?,
            true => check_room(world, outer, stacks, Grams(0))?,
            false => check_room(world, outer, stacks, weight)?,
        }
    }
    Ok(())
}

/// Whether one container's limits allow so many more stacks and so much more weight.
pub fn check_room(world: &World, container: ItemId, stacks: usize, weight: Grams) -> Outcome {
    let item = world.item(container)?;
    let limits = world.item_template(item).container.ok_or(NOT_A_CONTAINER)?;
    if stacks > 0 {
        check_stacks(world, container, stacks)?;
    }
    TOO_HEAVY.when(weight > Grams(0) && contents_weight(world, item) + weight > limits.max_weight)
}

fn check_stacks(world: &World, container: ItemId, more: usize) -> Outcome {
    let limits = world.item_template(world.item(container)?).container.ok_or(NOT_A_CONTAINER)?;
    TOO_MANY.when(world.contents_within(container).len() + more > limits.max_items)
}

/// Whether all of these, with what they hold, fit in a mobile's pack together.
pub(super) fn room_in_pack(world: &World, pack: ItemId, items: &[&Item]) -> Outcome {
    let (mut stacks, mut weight) = (0, Grams(0));
    for item in items {
        let joins_another = like_stack(world, item, ItemPlace::Inside(pack, None)).is_some();
        stacks += world.contents_within(item.id).len() + usize::from(!joins_another);
        weight += whole_weight(world, item);
    }
    check_room(world, pack, stacks, weight)
}

fn contents_weight(world: &World, container: &Item) -> Grams {
    container.contents.iter().map(|&inner| world.weight(inner)).sum()
}

/// Of an item that may not be in the world yet.
fn whole_weight(world: &World, item: &Item) -> Grams {
    world.own_weight(item) + contents_weight(world, item)
}

/// What lies on a tile, leaving out the storeys above and below.
fn pile(world: &World, at: Position) -> Vec<ItemId> {
    let mut items = world.items_near(at, 0);
    items.retain(|&id| world.item(id).is_ok_and(|item| item.place == ItemPlace::Ground(at)));
    items
}

/// Whether a player may put an item down there. What the world itself lets fall is never refused.
pub(super) fn room_on_ground(world: &World, player: MobileId, item: &Item, at: Position) -> Outcome {
    let room = check_room_to_drop(world, player, at, 1);
    if room.is_err() && like_stack(world, item, ItemPlace::Ground(at)).is_some() { Ok(()) } else { room }
}

pub fn check_room_to_drop(world: &World, player: MobileId, at: Position, stacks: usize) -> Outcome {
    // So that nobody keeps a stallholder from setting up shop by littering the market.
    let is_at_home = land::plot_at(world, at).is_some() && land::has_right(world, player, at);
    let most = most_in_view(world);
    check_ground(world, at, stacks, if is_at_home { most + most / 4 } else { most })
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

fn most_in_view(world: &World) -> usize {
    world.settings().ultima.goods.most_stacks_in_view.0 as usize
}

/// All that lies in view is sent to each who comes by and searched for each name, so it is bounded like a pile.
fn check_ground(world: &World, at: Position, more: usize, most: usize) -> Outcome {
    // Nothing is counted until a limit is near, or dropping many things would count them all for each one.
    if world.most_items_around(at, 0) + more > MAX_PILE {
        PILE_TOO_HIGH.when(pile(world, at).len() + more > MAX_PILE)?;
    }
    if most == 0 || world.most_items_around(at, VIEW_RANGE) + more <= most {
        return Ok(());
    }
    let mut loose =
        world.items_around(at, VIEW_RANGE).filter(|&id| world.item(id).is_ok_and(|it| world.is_movable(it)));
    TOO_MUCH_ABOUT.when(more > most || loose.nth(most - more).is_some())
}

/// A full place takes one stack more, so that a part can be lifted out of it.
pub(super) fn room_to_split(world: &World, id: ItemId) -> Outcome {
    if let ItemPlace::Ground(at) = world.item(id)?.place {
        return check_ground(world, at, 0, most_in_view(world));
    }
    world.containers_of(id).try_for_each(|outer| check_stacks(world, outer, 0))
}

/// An item put on a chosen spot stays apart.
fn like_stack(world: &World, item: &Item, place: ItemPlace) -> Option<ItemId> {
    let neighbours = match place {
        _ if !world.item_template(item).stackable => return None,
        ItemPlace::Ground(at) => pile(world, at),
        ItemPlace::Inside(container, None) => world.item(container).ok()?.contents.clone(),
        ItemPlace::Inside(..) | ItemPlace::Worn(..) => return None,
    };
    neighbours.into_iter().find(|&id| joins(world, item, id))
}

pub(super) fn joins(world: &World, item: &Item, stack: ItemId) -> bool {
    let has_room = |other: &Item| other.is_like(item) && other.amount + item.amount <= Item::MAX_STACK;
    stack != item.id && world.item(stack).is_ok_and(has_room) && world.item_template(item).stackable
}

fn merge(world: &mut World, id: ItemId, stack: ItemId) -> Outcome<ItemId> {
    world.merge_items(id, stack)?;
    decay::restart(world, stack).map(|()| stack)
}

/// Joins a stack to a like one in the same place, as after a part of it was held out and not taken.
pub fn restack(world: &mut World, id: ItemId) -> Outcome {
    let item = world.item(id)?;
    let place =
        if let ItemPlace::Inside(container, _) = item.place { ItemPlace::Inside(container, None) } else { item.place };
    like_stack(world, item, place).map_or(Ok(()), |stack| world.merge_items(id, stack))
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
    let has_room = room_for(world, item, pack).is_ok();
    if has_room {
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
