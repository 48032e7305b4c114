//! The token that stands for a follower in a secure trade. It exists only inside that trade.

use super::state::TransferToken;
use crate::{
    model::{ItemId, Layer, MobileId},
    protocol::Outcome,
    rules::goods::trade,
    world::World,
};

pub(super) const TOKEN: &str = "follower_token";

pub(super) fn token_of(world: &World, item: ItemId) -> Option<TransferToken> {
    world.item(item).ok()?.details().transfer.as_deref().copied()
}

/// Ends the trade in which this follower is on offer, if there is one.
pub fn cancel_trade(world: &mut World, pet: MobileId) -> Outcome {
    let owner = world.mobile(pet)?.owner();
    cancel_trade_of(world, owner, pet);
    Ok(())
}

/// As `cancel_trade`, for a follower that may have left the world.
pub(super) fn cancel_trade_of(world: &mut World, owner: Option<MobileId>, pet: MobileId) {
    let Some(owner) = owner else { return };
    let Some(side) = world.worn_on(owner, Layer::Trade) else { return };
    let stands_for_pet = |item| token_of(world, item).is_some_and(|token| token.creature == pet);
    if world.contents_within(side).into_iter().any(stands_for_pet) {
        trade::cancel(world, owner);
    }
}
