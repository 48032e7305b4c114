//! `[[shop]]` in `templates/data/shops*.toml`. Entries with the same id add up to one shop.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kinds::LIQUID;
use crate::{
    content::{BaseTemplates, ContentError, ContentResult, Sources, TemplateMap},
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
    pub stock: Stock,
    pub price: Gold,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stock {
    Item(Key),
    Drink { liquid: Key, vessel: Key },
    Animal(Key),
}

impl Stock {
    pub fn template(&self) -> &Key {
        match self {
            Stock::Item(template) | Stock::Animal(template) | Stock::Drink { liquid: template, .. } => template,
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

pub(super) fn load(
    sources: &Sources,
    base: &BaseTemplates,
    warnings: &mut Vec<ContentError>,
) -> ContentResult<TemplateMap<Shop>> {
    let kept: TemplateMap<()> = base.mobiles.iter().map(|(id, it)| (it.tag("shop").unwrap_or(id).into(), ())).collect();
    let mut shops = TemplateMap::<Shop>::default();
    for written in sources.list::<Written>("templates/data/shops", "shop")? {
        written.ensure(!written.id.is_empty(), "shop", "this entry has no `id`")?;
        warnings.extend(written.refer("shopkeeper or `shop` tag", &written.id, &kept).err());
        for id in written.sells.keys().chain(written.buys.keys()) {
            let is_liquid = written.refer("item", id, &base.items)?.is(LIQUID);
            written.ensure(!is_liquid, id, "a liquid is sold in a vessel, under `drinks`")?;
        }
        written.animals.keys().try_for_each(|id| written.refer("mobile", id, &base.mobiles).map(drop))?;
        for Drink { liquid, vessel, .. } in &written.drinks {
            written.refer("item", liquid, &base.items)?;
            let holds = written.refer("item", vessel, &base.items)?.vessel;
            written.ensure(holds.is_some(), vessel, "this holds no liquid")?;
        }
        let Written { id, sells, drinks, animals, buys } = written.value;
        let offers = (sells.into_iter().map(|(id, price)| (Stock::Item(id), price)))
            .chain(drinks.into_iter().map(|Drink { liquid, vessel, price }| (Stock::Drink { liquid, vessel }, price)))
            .chain(animals.into_iter().map(|(id, price)| (Stock::Animal(id), price)));
        let shop = shops.entry(id).or_default();
        for (stock, price) in offers {
            shop.sells.retain(|offer| offer.stock != stock);
            shop.sells.push(ShopOffer { stock, price: Gold(price.into()) });
        }
        shop.buys.extend(buys);
    }
    Ok(shops)
}
