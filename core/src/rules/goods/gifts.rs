//! What comes free is for use, not for sale: the kit of an account's later characters, and a servant's first clothes.

use crate::{
    model::{Item, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    A_GIFT("goods-a-gift") = "That came free, and nobody buys it.";
}

/// Marks all that a mobile wears and has packed.
pub fn mark_as_gifts(world: &mut World, bearer: MobileId) -> Outcome {
    for id in world.packed(bearer).into_iter().chain(world.mobile(bearer)?.worn.clone()) {
        world.item_mut(id)?.ware_mut().is_gift = true;
    }
    Ok(())
}

pub fn check_not_a_gift(item: &Item) -> Outcome {
    A_GIFT.when(item.ware().is_gift)
}
