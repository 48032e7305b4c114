//! While a deal is being decided, its gold is in the customer's escrow. Alone, that is only within one command. In a
//! cluster it lasts until the database has answered.

use crate::{
    model::{Gold, GoldAccount, MobileId},
    protocol::Outcome,
    rules::{allowances, cluster},
    world::World,
};

crate::messages! {
    pub(super) WORD_SENT("merchant-word-sent") = "The merchant sends word to the market.";
    STILL_WAITING("merchant-still-waiting") = "The market has yet to answer your last deal.";
}

/// An account has one deal open at a time, since prices and shares count only those that are decided.
pub(super) fn may_deal(world: &World, customer: MobileId) -> Outcome {
    if !cluster::is_member(world) {
        return Ok(());
    }
    cluster::check_up(world)?;
    let is_waiting = |own| world.balance(&GoldAccount::Escrow(own)) > Gold(0);
    STILL_WAITING.when(allowances::household(world, customer).into_iter().any(is_waiting))
}

pub(super) fn release(world: &mut World, customer: MobileId, to: GoldAccount, sum: Gold) -> Outcome {
    Ok(world.move_gold(GoldAccount::Escrow(customer), to, sum)?)
}
