//! `[[shop]]` in `templates/data/shops*.toml`. Entries with the same id add up to one shop.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kinds::LIQUID;
use crate::{
    content::{BaseTemplates, ContentFiles, TemplateEntry, TemplateMap},
    model::{Gold, Key, Quality},
};

/// A mobile keeps the shop that has the id of its template, or the one that its template's `shop` tag names.
#[derive(Clone, Debug, Default)]
pub struct Shop {
    pub sells: Vec<ShopOffer>,
    /// What it pays for one of ordinary quality, by item template.
    pub buys: BTreeMap<Key, u32>,
}

#[derive(Clone, Debug)]
pub struct ShopOffer {
    pub stock: ShopProduct,
    pub price: Gold,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShopProduct {
    Item(Key),
    Drink { liquid: Key, vessel: Key },
    Animal(Key),
}

impl ShopProduct {
    pub fn template(&self) -> &Key {
        match self {
            ShopProduct::Item(template)
            | ShopProduct::Animal(template)
            | ShopProduct::Drink { liquid: template, .. } => template,
        }
    }
}

impl Shop {
    /// Quality above 50 earns a percent more for each point.
    pub fn pays(&self, template: &str, quality: Option<Quality>) -> Option<Gold> {
        let percent = 100 + u64::from(quality.map_or(0, |quality| quality.get().saturating_sub(50)));
        self.buys.get(template).map(|&price| Gold(u64::from(price) * percent / 100))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    id: Key,
    sells: BTreeMap<Key, u32>,
    drinks: Vec<Drink>,
    animals: BTreeMap<Key, u32>,
    buys: BTreeMap<Key, u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drink {
    liquid: Key,
    vessel: Key,
    price: u32,
}

pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> TemplateMap<Shop> {
    let kept: TemplateMap<()> = base.mobiles.iter().map(|(id, it)| (it.tag("shop").unwrap_or(id).into(), ())).collect();
    let mut shops = TemplateMap::<Shop>::default();
    for written in sources.list::<Written>("templates/data/shops", "shop", "id") {
        check(&written, base);
        written.warn_of_missing("shopkeeper or `shop` tag", &written.id, &kept);
        let Written { id, sells, drinks, animals, buys } = written.value;
        let offers = (sells.into_iter().map(|(id, price)| (ShopProduct::Item(id), price)))
            .chain(
                drinks
                    .into_iter()
                    .map(|Drink { liquid, vessel, price }| (ShopProduct::Drink { liquid, vessel }, price)),
            )
            .chain(animals.into_iter().map(|(id, price)| (ShopProduct::Animal(id), price)));
        let shop = shops.entry(id).or_default();
        for (stock, price) in offers {
            shop.sells.retain(|offer| offer.stock != stock);
            shop.sells.push(ShopOffer { stock, price: Gold(price.into()) });
        }
        shop.buys.extend(buys);
    }
    for (id, mobile) in base.mobiles.iter() {
        if let Some(shop) = mobile.tag("shop") {
            sources.entry("mobile", id).warn_of_missing("shop", shop, &shops);
        }
    }
    shops
}

fn check(shop: &TemplateEntry<Written>, base: &BaseTemplates) {
    shop.ensure(!shop.id.is_empty(), "id", "this entry has no `id`");
    for id in shop.sells.keys().chain(shop.buys.keys()) {
        let is_liquid = shop.refer("item", id, &base.items).is_some_and(|item| item.is(LIQUID));
        shop.ensure(!is_liquid, id, "a liquid is sold in a vessel, under `drinks`");
    }
    shop.refer_all("mobile", shop.animals.keys(), &base.mobiles);
    for Drink { liquid, vessel, .. } in &shop.drinks {
        shop.refer("item", liquid, &base.items);
        if let Some(item) = shop.refer("item", vessel, &base.items) {
            shop.ensure(item.vessel.is_some(), vessel, "this holds no liquid");
        }
    }
}
