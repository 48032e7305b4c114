//! `[[shop]]` in `templates/data/shops*.toml`. Entries with the same id add up to one shop.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Data, LIQUID, WATER, meant_by};
use crate::{
    content::{Basics, Catalogue, Loaded, Sources, items::Items},
    model::{Gold, Key, Quality},
};

/// A mobile keeps the shop that has the id of its template, or the one that its template's `shop` tag names.
#[derive(Clone, Debug, Default)]
pub struct Shop {
    pub sells: Vec<Offer>,
    /// What it pays for one of ordinary quality, by item template.
    pub buys: BTreeMap<Key, u32>,
}

#[derive(Clone, Debug)]
pub struct Offer {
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

pub(super) fn load(sources: &Sources, basics: &Basics) -> Loaded<Catalogue<Shop>> {
    let mut shops = Catalogue::<Shop>::new();
    for written in sources.list::<Written>("templates/data/shops", "shop")? {
        written.ensure(!written.id.is_empty(), "shop", "this entry has no `id`")?;
        for id in written.sells.keys().chain(written.buys.keys()) {
            let is_liquid = written.refer("item", id, &basics.items)?.is(LIQUID);
            written.ensure(!is_liquid, id, "a liquid is sold in a vessel, under `drinks`")?;
        }
        written.animals.keys().try_for_each(|id| written.refer("mobile", id, &basics.mobiles).map(drop))?;
        for Drink { liquid, vessel, .. } in &written.drinks {
            written.refer("item", liquid, &basics.items)?;
            let holds = written.refer("item", vessel, &basics.items)?.vessel;
            written.ensure(holds.is_some(), vessel, "this holds no liquid")?;
        }
        let Written { id, sells, drinks, animals, buys } = written.value;
        let offers = (sells.into_iter().map(|(id, price)| (Stock::Item(id), price)))
            .chain(drinks.into_iter().map(|Drink { liquid, vessel, price }| (Stock::Drink { liquid, vessel }, price)))
            .chain(animals.into_iter().map(|(id, price)| (Stock::Animal(id), price)));
        let shop = shops.entry(id).or_default();
        for (stock, price) in offers {
            shop.sells.retain(|offer| offer.stock != stock);
            shop.sells.push(Offer { stock, price: Gold(price.into()) });
        }
        shop.buys.extend(buys);
    }
    Ok(shops)
}

impl Data {
    /// The least gold for which one of each item template can be had, by buying and crafting alone. A liquid's cost
    /// is for a gram, and water is free.
    pub fn least_costs<'a>(&'a self, items: &'a Items) -> BTreeMap<&'a str, f64> {
        let mut costs = BTreeMap::from([(WATER, 0.0)]);
        let lower = |costs: &mut BTreeMap<&'a str, f64>, id: &'a str, cost: f64| {
            costs.get(id).is_none_or(|&known| cost < known) && costs.insert(id, cost) != Some(cost)
        };
        for Offer { stock, price } in self.shops.values().flat_map(|shop| &shop.sells) {
            let price = price.0 as f64;
            match stock {
                Stock::Item(id) => drop(lower(&mut costs, id, price)),
                Stock::Drink { liquid, vessel } => {
                    let refund = self.best_price(vessel).0 as f64;
                    let grams = items.or_forgotten(vessel).vessel.unwrap_or_default().0.max(1) as f64;
                    lower(&mut costs, vessel, price);
                    lower(&mut costs, liquid, (price - refund).max(0.0) / grams);
                }
                Stock::Animal(_) => {}
            }
        }
        // A chain of recipes is no longer than this, unless it is a loop that breeds goods.
        for _ in 0..self.recipes.len() {
            let mut changed = false;
            for recipe in &self.recipes {
                let cheapest = |name| meant_by(items, name).filter_map(|id| costs.get(id).copied()).reduce(f64::min);
                let parts = recipe.needs.iter().map(|(name, &amount)| Some(cheapest(name)? * f64::from(amount)));
                if let Some(cost) = parts.sum::<Option<f64>>() {
                    changed |= lower(&mut costs, &recipe.makes, cost / f64::from(recipe.amount));
                }
            }
            if !changed {
                break;
            }
        }
        costs
    }

    /// The most that any shop pays for one.
    fn best_price(&self, template: &str) -> Gold {
        self.shops
            .values()
            .filter_map(|shop| shop.pays(template, Some(Quality::clamped(100))))
            .max()
            .unwrap_or_default()
    }

    /// A line for each item that some shop buys for more than it costs to buy or craft.
    pub fn gold_from_nothing(&self, items: &Items) -> Vec<String> {
        let gains = self.least_costs(items).into_iter().filter(|&(id, cost)| self.best_price(id).0 as f64 > cost);
        gains
            .map(|(id, cost)| format!("`{id}` can be had for {cost:.1} gold and sold for {}", self.best_price(id)))
            .collect()
    }
}
