//! Selling to a shopkeeper.

use std::collections::BTreeMap;

use super::{COINS, NOTHING_CHOSEN, counter};
use crate::{
    content::{goods::Shop, items::GOLD},
    model::{Gold, GoldAccount, Item, ItemId, LedgerReason, MobileId, words},
    protocol::{Outcome, ShopLine},
    rules::{
        creation,
        goods::{Exchange, check_not_a_gift, liquids},
    },
    world::{GameEvent, NOT_THAT_MANY, World},
};

crate::messages! {
    NOT_BOUGHT("goods-selling-not-bought") = "This shop does not buy { $name }.";
    NOT_IN_PACK("goods-selling-not-in-pack") = "You can sell only what is in your pack.";
    NOT_EMPTY("goods-not-empty") = "You must empty { $name } first.";
    TOO_MUCH("goods-too-much") = "That is more gold than there is.";
    SOLD("goods-sold") = "You sell { $names } for { $total } gold.";
    SOLD_TO_BANK("goods-sold-to-bank") = "You sell { $names } for { $total } gold, which is paid into your bank.";
    OF_QUALITY("shops-of-quality") = "quality { $quality } { $name }";
}

/// What the shop pays for one.
pub(super) fn price(world: &World, player: MobileId, shop: &Shop, id: ItemId) -> Outcome<Gold> {
    NOT_IN_PACK.unless(world.carries(player, id) && world.containers_of(id).next().is_some())?;
    let item = world.item(id)?;
    check_not_a_gift(item)?;
    let price =
        shop.pays(&item.template, item.quality).ok_or_else(|| NOT_BOUGHT.with("name", world.definite_name(id)))?;
    NOT_EMPTY.with("name", world.definite_name(id)).unless(liquids::is_empty(world, id))?;
    Ok(price)
}

pub(super) fn lines(world: &World, player: MobileId, shop: &Shop) -> Vec<ShopLine> {
    let line = |id| Some(offer_line(world, world.item(id).ok()?, price(world, player, shop, id).ok()?));
    world.packed(player).into_iter().filter_map(line).collect()
}

/// A player's stack in a list of what they can sell, at a price for each.
pub fn offer_line(world: &World, item: &Item, price: Gold) -> ShopLine {
    let mut name = words::without_article(&world.name_of_part(item, 1)).to_owned();
    if let Some(quality) = item.quality {
        name = OF_QUALITY.with("quality", quality).with("name", name).into();
    }
    let look = world.item_look(item);
    ShopLine { id: item.id.0, name, graphic: look.graphic, hue: look.hue, is_animal: false, amount: item.amount, price }
}

pub fn sell(world: &mut World, player: MobileId, keeper: MobileId, lines: &[(u32, u32)]) -> Outcome {
    let shop = counter(world, player, keeper)?;
    let mut amounts = BTreeMap::<ItemId, u32>::new();
    for &(id, amount) in lines.iter().filter(|&&(_, amount)| amount > 0) {
        let sum = amounts.entry(ItemId(id)).or_default();
        *sum = sum.saturating_add(amount);
    }
    NOTHING_CHOSEN.when(amounts.is_empty())?;
    let (mut total, mut names) = (Gold(0), Vec::new());
    let (mut exchange, mut templates) = (Exchange::new(LedgerReason::SHOP_SALES), Vec::new());
    for (&id, &amount) in &amounts {
        let (each, item) = (price(world, player, shop, id)?, world.item(id)?);
        NOT_THAT_MANY.when(amount > item.amount)?;
        total = each.times(amount.into()).and_then(|sum| total.gain(sum)).ok_or(TOO_MUCH)?;
        names.push(world.name_of_part(item, amount));
        templates.push(item.template.clone());
        exchange.destroy(id, amount);
    }
    let till = GoldAccount::Source(LedgerReason::SHOP_SALES);
    let to_bank = total > Gold(world.settings().ultima.goods.most_coins_per_sale.0.into());
    if to_bank {
        exchange.pay(till, GoldAccount::Bank(player), total);
    } else if total > Gold(0) {
        exchange.pay_out_coins(till, creation::item(world, GOLD, total.0 as u32)?, player);
    }
    exchange.check(world)?.apply();
    for template in templates {
        world.report(GameEvent::Did { player, deed: "sell", to: template });
    }
    let receipt = if to_bank { SOLD_TO_BANK } else { SOLD };
    world.tell(player, receipt.with("names", words::listed(&names, "and")).with("total", total));
    world.play_sound(world.position_of(player)?, COINS);
    Ok(())
}
