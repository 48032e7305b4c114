//! A purchase is all or nothing.

use super::{COINS, NOTHING_CHOSEN, counter};
use crate::{
    content::goods::{Shop, ShopProduct},
    model::{Gold, GoldAccount, Item, LedgerReason, Liquid, MobileId, words},
    protocol::{MoveKind, Outcome, ShopLine},
    rules::{
        creation, followers,
        goods::{Exchange, money, quality_of, room::room_in_pack},
        movement,
        pets::state::{FollowerService, ServiceTerms, Tamed},
    },
    world::{GameEvent, World},
};

crate::messages! {
    NOT_SOLD("goods-buying-not-sold") = "That is not for sale here.";
    TOO_MANY("goods-buying-too-many") = "You can buy from 1 to { $most } of those at a time.";
    TOO_MANY_LINES("goods-too-many-lines") = "That is more than one purchase can hold.";
    TOO_MANY_FOLLOWERS("goods-too-many-followers") =
        "You have too many followers to take on more: { $slots_used } of { $limit }.";
    BOUGHT("goods-bought") = "You buy { $names } for { $total } gold.";
    BOUGHT_ON_ACCOUNT("goods-bought-on-account") =
        "You buy { $names } for { $total } gold, { $sum } of it from your bank.";
    FILLED_VESSEL("shops-filled-vessel") = "{ $vessel } of { $liquid }";
}

const MAX_LINES: usize = 250;

/// How many one purchase may have.
fn most(world: &World, stock: &ShopProduct) -> u32 {
    match stock {
        ShopProduct::Item(id) if world.content.items.or_forgotten(id).stackable => 999,
        ShopProduct::Item(_) | ShopProduct::Drink { .. } => 20,
        ShopProduct::Animal(_) => 5,
    }
}

/// With no article: `apple`, `beer stein of ale`, `horse`.
pub fn stock_name(world: &World, stock: &ShopProduct) -> String {
    let item = |id| &world.content.items.or_forgotten(id).name;
    match stock {
        ShopProduct::Item(id) => item(id).clone(),
        ShopProduct::Drink { liquid, vessel } => {
            FILLED_VESSEL.with("vessel", item(vessel)).with("liquid", item(liquid)).into()
        }
        ShopProduct::Animal(id) => {
            words::without_article(world.content.mobiles.or_plain(id).name.as_ref().unwrap_or(id)).to_owned()
        }
    }
}

pub(super) fn lines(world: &World, shop: &Shop) -> Vec<ShopLine> {
    let lines = shop.sells.iter().zip(0..).map(|(offer, id)| {
        let (graphic, hue) = match &offer.stock {
            ShopProduct::Item(item) | ShopProduct::Drink { vessel: item, .. } => {
                let template = world.content.items.or_forgotten(item);
                (template.graphic, template.hue.min())
            }
            ShopProduct::Animal(animal) => {
                (world.content.mobiles.or_plain(animal).body.first().copied().unwrap_or(0), 0)
            }
        };
        ShopLine {
            id,
            name: stock_name(world, &offer.stock),
            graphic,
            hue: hue.try_into().unwrap_or(0),
            is_animal: matches!(offer.stock, ShopProduct::Animal(_)),
            amount: most(world, &offer.stock),
            price: offer.price,
        }
    });
    lines.collect()
}

/// The items that so many of a ware are, not yet in the world.
fn make_goods(world: &mut World, stock: &ShopProduct, amount: u32) -> Outcome<Vec<Item>> {
    match stock {
        ShopProduct::Item(id) if world.content.items.or_forgotten(id).stackable => {
            Ok(vec![creation::item(world, id, amount)?])
        }
        ShopProduct::Item(id) => (0..amount).map(|_| creation::item(world, id, 1)).collect(),
        ShopProduct::Drink { liquid, vessel } => {
            let mut full = creation::item(world, vessel, 1)?;
            let template = world.item_template(&full);
            let liquid =
                Liquid { kind: liquid.clone(), grams: template.vessel.unwrap_or_default(), quality: quality_of(&full) };
            full.details_mut().sealed = template.is("sealable");
            full.details_mut().liquid = Some(liquid);
            Ok(vec![full; amount as usize])
        }
        ShopProduct::Animal(_) => Ok(Vec::new()),
    }
}

pub fn buy(world: &mut World, player: MobileId, keeper: MobileId, lines: &[(u32, u32)]) -> Outcome {
    NOTHING_CHOSEN.when(lines.is_empty())?;
    TOO_MANY_LINES.when(lines.len() > MAX_LINES)?;
    let shop = counter(world, player, keeper)?;
    let mut order = Vec::new();
    for &(line, amount) in lines {
        let offer = shop.sells.get(line as usize).ok_or(NOT_SOLD)?;
        let most = most(world, &offer.stock);
        TOO_MANY.with("most", most).unless((1..=most).contains(&amount))?;
        order.push((offer.clone(), amount));
    }
    let total = order.iter().try_fold(Gold(0), |sum, (offer, amount)| sum.gain(offer.price.times((*amount).into())?));
    let total = total.ok_or(TOO_MANY_LINES)?;

    let (mut goods, mut animals, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for (offer, amount) in &order {
        goods.extend(make_goods(world, &offer.stock, *amount)?);
        if let ShopProduct::Animal(id) = &offer.stock {
            animals.extend(std::iter::repeat_n(id, *amount as usize));
        }
        names.push(match &offer.stock {
            ShopProduct::Item(id) => world.content.items.or_forgotten(id).counted(*amount),
            other if *amount == 1 => words::with_article(&stock_name(world, other)),
            other => words::counted((*amount).into(), &stock_name(world, other)),
        });
    }
    let slots = animals.iter().map(|id| followers::slots_of(world, id)).fold(0, u32::saturating_add);
    let crowded = TOO_MANY_FOLLOWERS
        .with("slots_used", followers::slots_used(world, player))
        .with("limit", followers::limit(world));
    crowded.when(!animals.is_empty() && !followers::has_room(world, player, slots))?;
    let pack = creation::backpack(world, player)?;
    room_in_pack(world, pack, &goods.iter().collect::<Vec<_>>())?;

    money::can_afford(world, player, total)?;
    let from_bank = total.spend(money::purse(world, player)).unwrap_or_default();
    let mut exchange = Exchange::new(LedgerReason::SHOP_PURCHASES);
    exchange.charge(world, player, total, GoldAccount::Sink(LedgerReason::SHOP_PURCHASES));
    for item in goods {
        exchange.create(item, player);
    }
    if let Some(&last) = exchange.check(world)?.apply().last() {
        world.set_it(player, last);
    }
    let receipt = if from_bank == Gold(0) { BOUGHT } else { BOUGHT_ON_ACCOUNT.with("sum", from_bank) };
    world.tell(player, receipt.with("names", words::listed(&names, "and")).with("total", total));
    for template in animals {
        lead_out(world, player, template)?;
    }
    for (offer, _) in &order {
        world.report(GameEvent::Did { player, deed: "buy", to: offer.stock.template().clone() });
    }
    world.play_sound(world.position_of(player)?, COINS);
    Ok(())
}

fn lead_out(world: &mut World, owner: MobileId, template: &str) -> Outcome {
    let here = world.position_of(owner)?;
    let creature = creation::unplaced_creature(world, template, None)?;
    world.set_service(creature, Some(FollowerService::new(owner, ServiceTerms::Tamed(Tamed::NEW))))?;
    world.place(creature, movement::spot_beside(world, here).unwrap_or(here), MoveKind::Quietly)?;
    world.set_it(owner, creature);
    world.report(GameEvent::Tamed { creature, owner, hired: false });
    Ok(())
}
