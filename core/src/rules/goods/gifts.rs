//! The kit of an account's later characters is for use, not for sale, or making characters would make gold.

use crate::{
    model::{Item, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    A_GIFT("goods-a-gift") = "That came free with a new character, and nobody buys it.";
}

/// Marks all that a player wears and has packed.
pub fn mark_as_gifts(world: &mut World, player: MobileId) -> Outcome {
    for id in world.packed(player).into_iter().chain(world.mobile(player)?.worn.clone()) {
        world.item_mut(id)?.ware_mut().is_gift = true;
    }
    Ok(())
}

pub fn check_not_a_gift(item: &Item) -> Outcome {
    A_GIFT.when(item.ware().is_gift)
}
