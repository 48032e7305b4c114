//! A realm that is restored from a backup has back the goods that were sold since, and has lost what they fetched.

use itertools::Itertools;

use super::{counters, custody, delivery, sale::SaleLine};
use crate::{
    model::{Gold, Grams, ItemId, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{
        goods::{liquids, money},
        market::{
            self,
            state::{LotPart, Parcel},
        },
    },
    world::World,
};

crate::messages! {
    REPEATED("merchant-sale-repeated") =
        "The world has gone back to a backup. What you sold to the market since is still sold, for { $total } gold.";
}

/// Takes the goods again and pays for them once. What cannot be found leaves the market instead, since it either lies
/// somewhere else in this world or was never gathered in it. `numbers` are those of the lots that the lines became.
pub(super) fn repeat_sale(world: &mut World, seller_name: &str, lines: &[SaleLine], numbers: &[u64]) -> Outcome {
    let seller = world.character_named(seller_name);
    let mut total = Gold(0);
    for (line, &number) in lines.iter().zip(numbers) {
        let Parcel { ware, amount, .. } = line.lot.parcel();
        let found = match seller {
            Some(seller) => take_again(world, seller, line)?,
            None => 0,
        };
        total += Gold(line.price.0.saturating_mul(found.into()) / u64::from(*amount).max(1));
        if found < *amount {
            market::discard(world, ware, vec![LotPart { number, amount: amount - found }])?;
        }
    }
    if let Some(seller) = seller.filter(|_| total > Gold(0)) {
        money::credit(world, seller, total, LedgerReason::MARKET)?;
        world.tell_or_keep(seller, REPEATED.with("total", total));
    }
    Ok(())
}

/// Returns how many pieces or grams it found.
fn take_again(world: &mut World, seller: MobileId, line: &SaleLine) -> Outcome<u32> {
    let sold = line.lot.parcel();
    let is_liquid = delivery::is_liquid(world, sold);
    let mut found = 0;
    for item in places_to_look(world, seller, line)? {
        let part = amount_alike(world, item, sold).min(sold.amount - found);
        if part == 0 {
            continue;
        }
        if is_liquid {
            liquids::draw(world, item, Grams(part.into()))?;
        } else {
            world.use_up(item, part, LedgerReason::MARKET)?;
        }
        found += part;
    }
    Ok(found)
}

/// The very stack unless another player has it, what the seller left on the counter, and the pack and the bank box.
fn places_to_look(world: &World, seller: MobileId, line: &SaleLine) -> Outcome<Vec<ItemId>> {
    let is_anothers = world.holder(line.item).is_some_and(|holder| holder != seller && world.player(holder).is_ok());
    let mut items = Vec::new();
    if line.item != line.counter && !is_anothers {
        items.push(line.item);
    }
    items.extend(custody::goods_of(world, seller, line.counter));
    for &worn in &world.mobile(seller)?.worn {
        items.extend(world.contents_within(worn));
    }
    Ok(items.into_iter().unique().collect())
}

fn amount_alike(world: &World, item: ItemId, sold: &Parcel) -> u32 {
    if let Some(liquid) = liquids::content(world, item) {
        let is_alike = liquid.kind == sold.ware && liquid.quality == sold.quality;
        return if is_alike { liquid.grams.0.try_into().unwrap_or(u32::MAX) } else { 0 };
    }
    match counters::parcel(world, item) {
        Ok(held) if held == Parcel { amount: held.amount, ..sold.clone() } => held.amount,
        _ => 0,
    }
}
