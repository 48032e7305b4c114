//! The price at which townsfolk stop buying a thing. It follows from what the town's own shops ask and pay.

use crate::{
    content::goods::{ShopProduct, WATER},
    model::{Gold, Grams, Item, Liquid, Quality},
    rules::goods,
    world::World,
};

/// What a mug of a drink that no shop sells is taken to cost.
const UNLISTED_DRINK: u64 = 3;
/// A serving counts for 70% of a mug at the first size, and for all of it at the second.
const SMALL_SERVING: f64 = 200.0;
const FULL_SERVING: f64 = 500.0;
/// Townsfolk pay for being served.
const SERVICE: f64 = 2.0;
const MOST_FAIR_MARK_UP: u64 = 3;

/// Whether a player who types `buy` would expect to pay so much, and need not be asked.
pub fn is_fair(price: Gold, worth: Gold) -> bool {
    price.0 <= worth.0 * MOST_FAIR_MARK_UP
}

/// Ordinary goods, such as a shop's, have quality 30.
fn with_quality(price: f64, quality: Quality) -> Gold {
    Gold((price * f64::from(70 + quality.get()) / 100.0).round() as u64)
}

/// The least that a town's shop asks for one.
pub fn asked(world: &World, template: &str) -> Option<u64> {
    let offers = world.content.goods.shops.values().flat_map(|shop| &shop.sells);
    let same = offers.filter(|offer| matches!(&offer.stock, ShopProduct::Item(id) if id == template));
    same.map(|offer| offer.price.0).min()
}

/// Goods of ordinary quality are never worth more than a shop asks, so buying them there to sell here loses gold.
pub fn of_goods(world: &World, item: &Item, amount: u32) -> Gold {
    let paid = || world.content.goods.shops.values().filter_map(|shop| shop.pays(&item.template, None)).max();
    let each = asked(world, &item.template).or_else(|| paid().map(|price| price.0 * 2)).unwrap_or(0);
    with_quality((each * u64::from(amount)) as f64, goods::quality_of(item))
}

/// What a spell has made, or what came free with a character, is worth nothing.
pub fn of_meal(world: &World, food: &Item) -> Gold {
    if world.item_template(food).is("conjured") || goods::check_not_a_gift(food).is_err() {
        return Gold(0);
    }
    let by_recipe = goods::meal_price(world, food).unwrap_or_default();
    let in_shops = of_goods(world, food, 1);
    Gold((by_recipe.max(in_shops).0 as f64 * SERVICE) as u64)
}

pub fn of_drink(world: &World, drink: &Liquid, serving: Grams) -> Gold {
    // It costs the seller nothing, and townsfolk have wells of their own.
    if drink.kind == WATER {
        return Gold(0);
    }
    let mut mugs = Vec::new();
    for offer in world.content.goods.shops.values().flat_map(|shop| &shop.sells) {
        if let ShopProduct::Drink { liquid, vessel } = &offer.stock
            && *liquid == drink.kind
            && !world.content.items.or_forgotten(vessel).is("sealable")
        {
            mugs.push(offer.price.0.saturating_sub(asked(world, vessel).unwrap_or(0)));
        }
    }
    let mug = mugs.into_iter().min().unwrap_or(UNLISTED_DRINK) as f64;
    let grams = (serving.0 as f64).min(FULL_SERVING);
    let size = if grams < SMALL_SERVING {
        0.7 * grams / SMALL_SERVING
    } else {
        0.7 + 0.3 * (grams - SMALL_SERVING) / (FULL_SERVING - SMALL_SERVING)
    };
    with_quality(mug * size * SERVICE, drink.quality)
}
