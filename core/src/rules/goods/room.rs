//! Whether there is room for an item: in a container, on a body or on the ground.

use std::sync::Arc;

use super::stacks::{like_stack, pile};
use crate::{
    model::{Grams, Item, ItemId, ItemPlace, MobileId, Position},
    protocol::Outcome,
    rules::land,
    world::{INSIDE_ITSELF, VIEW_RANGE, World},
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
        if world.containers_of(item.id).any(|around| around == outer) {
            check_room(world, outer, if is_whole { 0 } else { stacks }, Grams(0))?;
        } else {
            check_room(world, outer, stacks, weight)?;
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

/// Whether a player may put an item down there. What the world itself lets fall is never refused.
pub(super) fn room_on_ground(world: &World, player: MobileId, item: &Item, at: Position) -> Outcome {
    let room = check_room_to_drop(world, player, at, 1);
    if room.is_err() && like_stack(world, item, ItemPlace::Ground(at)).is_some() { Ok(()) } else { room }
}

pub fn check_room_to_drop(world: &World, player: MobileId, at: Position, stacks: usize) -> Outcome {
    let most = most_in_view(world);
    if world.terrain().building_at(at).is_some() {
        return check_ground(world, at, stacks, most.div_ceil(2));
    }
    // So that nobody keeps a stallholder from setting up shop by littering the market.
    let is_at_home = land::is_own_land(world, player, at);
    check_ground(world, at, stacks, if is_at_home { most + most / 4 } else { most })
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
    // Nobody can clear another's house, so each house is counted by itself.
    let house_at = |tile| world.terrain().building_at(tile).map(Arc::as_ptr);
    let house = house_at(at);
    let counts = |item: &Item| {
        world.is_movable(item) && matches!(item.place, ItemPlace::Ground(there) if house_at(there) == house)
    };
    let mut loose = world.items_around(at, VIEW_RANGE).filter(|&id| world.item(id).is_ok_and(counts));
    TOO_MUCH_ABOUT.when(more > most || loose.nth(most - more).is_some())
}

/// A full place takes one stack more, so that a part can be lifted out of it.
pub(super) fn room_to_split(world: &World, id: ItemId) -> Outcome {
    if let ItemPlace::Ground(at) = world.item(id)?.place {
        return check_ground(world, at, 0, most_in_view(world));
    }
    world.containers_of(id).try_for_each(|outer| check_stacks(world, outer, 0))
}
