//! Which stack an item would join.

use crate::{
    model::{Item, ItemId, ItemPlace, Position},
    world::World,
};

/// What lies on a tile, leaving out the storeys above and below.
pub(super) fn pile(world: &World, at: Position) -> Vec<ItemId> {
    let mut items = world.items_near(at, 0);
    items.retain(|&id| world.item(id).is_ok_and(|item| item.place == ItemPlace::Ground(at)));
    items
}

/// An item put on a chosen spot stays apart.
pub(super) fn like_stack(world: &World, item: &Item, place: ItemPlace) -> Option<ItemId> {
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
