//! Coins in the pack and the balance at the bank. Nothing else changes a balance.

use super::{count, take};
use crate::{
    content::items::GOLD,
    model::{Gold, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    pub(super) TOO_FEW_COINS("goods-too-few-coins") = "You carry only { $purse } gold.";
    CANNOT_AFFORD("goods-cannot-afford") = "You cannot afford that: it costs { $price } gold.";
    pub BANK_SHORT("goods-bank-short") = "Your bank balance does not cover { $sum } gold.";
    BANK_FULL("goods-bank-full") = "A bank balance cannot grow that large.";
}

pub fn purse(world: &World, mobile: MobileId) -> Gold {
    Gold(count(world, mobile, GOLD))
}

pub fn balance(world: &World, player: MobileId) -> Gold {
    world.player(player).map_or(Gold(0), |player| player.bank)
}

/// What `pay` can draw on.
pub fn wealth(world: &World, player: MobileId) -> Gold {
    purse(world, player) + balance(world, player)
}

/// Takes the price from the pack and then from the bank, or takes nothing.
pub fn pay(world: &mut World, player: MobileId, price: Gold, why: &'static str) -> Outcome {
    let coins = purse(world, player).min(price);
    debit(world, player, Gold(price.0 - coins.0), why).map_err(|_| CANNOT_AFFORD.with("price", price))?;
    take(world, player, GOLD, coins.0, why)
}

/// Takes from the bank alone, whether or not the player is online.
pub fn debit(world: &mut World, player: MobileId, sum: Gold, why: &'static str) -> Outcome {
    world.player_mut(player)?.bank = balance(world, player).spend(sum).ok_or_else(|| BANK_SHORT.with("sum", sum))?;
    world.tally_gold(why, -i128::from(sum.0));
    Ok(())
}

pub fn credit(world: &mut World, player: MobileId, sum: Gold, why: &'static str) -> Outcome {
    world.player_mut(player)?.bank = balance(world, player).gain(sum).ok_or(BANK_FULL)?;
    world.tally_gold(why, sum.0.into());
    Ok(())
}
