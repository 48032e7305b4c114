//! What a player can spend, and the commonest payments. Any other is `World::move_gold` or an `Exchange`.

use super::{Exchange, count};
use crate::{
    content::items::GOLD,
    model::{Gold, GoldAccount, LedgerReason, MobileId},
    protocol::Outcome,
    world::{PaymentError, World},
};

crate::messages! {
    pub(super) TOO_FEW_COINS("goods-too-few-coins") = "You carry only { $carried } gold.";
    CANNOT_AFFORD("goods-cannot-afford") = "You cannot afford that: it costs { $price } gold.";
}

/// The coins in a pack.
pub fn purse(world: &World, mobile: MobileId) -> Gold {
    Gold(count(world, mobile, GOLD))
}

pub fn balance(world: &World, player: MobileId) -> Gold {
    world.balance(&GoldAccount::Bank(player))
}

/// What `pay` can draw on.
pub fn wealth(world: &World, player: MobileId) -> Gold {
    purse(world, player) + balance(world, player)
}

pub fn can_afford(world: &World, player: MobileId, price: Gold) -> Outcome {
    CANNOT_AFFORD.with("price", price).when(wealth(world, player) < price)
}

/// Takes the price from the pack and then from the bank, or takes nothing.
pub fn pay_into(world: &mut World, player: MobileId, price: Gold, to: GoldAccount) -> Outcome {
    world.player(player)?;
    can_afford(world, player, price)?;
    let mut exchange = Exchange::new(LedgerReason::BANKING);
    exchange.charge(world, player, price, to);
    exchange.check(world)?.apply();
    Ok(())
}

/// As `pay_into`, for gold that leaves the world.
pub fn pay(world: &mut World, player: MobileId, price: Gold, sink: LedgerReason) -> Outcome {
    pay_into(world, player, price, GoldAccount::Sink(sink))
}

/// Takes gold out of the world from the bank alone, whether or not the player is online.
pub fn debit(world: &mut World, player: MobileId, sum: Gold, sink: LedgerReason) -> Result<(), PaymentError> {
    world.move_gold(GoldAccount::Bank(player), GoldAccount::Sink(sink), sum)
}

/// Pays new gold into a player's bank.
pub fn credit(world: &mut World, player: MobileId, sum: Gold, source: LedgerReason) -> Outcome {
    Ok(world.move_gold(GoldAccount::Source(source), GoldAccount::Bank(player), sum)?)
}
