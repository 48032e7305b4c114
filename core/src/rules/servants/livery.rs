//! The clothes that a servant arrives in. They drop like any others, but a contract has one suit at a time and nobody
//! buys it, so summoning again and again makes neither goods nor gold.

use super::belongings;
use crate::{
    model::{ItemId, LedgerReason, MobileId},
    protocol::{Message, Outcome},
    rules::goods,
    world::World,
};

crate::messages! {
    LABEL("servants-livery-label") = "A servant's livery, which vanishes when its contract summons another servant";
}

/// Marks all that a new servant wears.
pub(super) fn mark(world: &mut World, servant: MobileId) -> Outcome {
    goods::mark_as_gifts(world, servant)?;
    for id in belongings::worn(world, servant) {
        world.item_mut(id)?.details_mut().livery = true;
    }
    Ok(())
}

/// Destroys the suit of the contract's last servant, wherever its pieces are.
pub(super) fn take_back(world: &mut World, contract: ItemId) -> Outcome {
    let Some(contract) = &world.item(contract)?.details().contract else { return Ok(()) };
    for id in contract.livery.clone() {
        if is_livery(world, id) {
            world.remove_item(id, LedgerReason::SERVANTS)?;
        }
    }
    Ok(())
}

pub(super) fn describe(world: &World, item: ItemId) -> Option<Message> {
    is_livery(world, item).then_some(LABEL)
}

fn is_livery(world: &World, item: ItemId) -> bool {
    world.item(item).is_ok_and(|item| item.details().livery)
}
