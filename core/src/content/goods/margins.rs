//! Finds goods that a shop buys for more than they cost.

use std::collections::BTreeMap;

use super::{GoodsTemplates, ShopOffer, ShopProduct, WATER, meant_by};
use crate::{
    content::items::ItemTemplates,
    model::{Gold, Quality},
};

impl GoodsTemplates {
    /// The least gold for which one of each item template can be had, by buying and crafting alone. A liquid's cost
    /// is for a gram, and water is free.
    pub fn least_costs<'a>(&'a self, items: &'a ItemTemplates) -> BTreeMap<&'a str, f64> {
        let mut costs = BTreeMap::from([(WATER, 0.0)]);
        let lower = |costs: &mut BTreeMap<&'a str, f64>, id: &'a str, cost: f64| {
            let is_lower = costs.get(id).is_none_or(|&known| cost < known);
            if is_lower {
                costs.insert(id, cost);
            }
            is_lower
        };
        for ShopOffer { stock, price } in self.shops.values().flat_map(|shop| &shop.sells) {
            let price = price.0 as f64;
            match stock {
                ShopProduct::Item(id) => drop(lower(&mut costs, id, price)),
                ShopProduct::Drink { liquid, vessel } => {
                    let refund = self.best_price(vessel).0 as f64;
                    let grams = items.or_forgotten(vessel).vessel.unwrap_or_default().0.max(1) as f64;
                    lower(&mut costs, vessel, price);
                    lower(&mut costs, liquid, (price - refund).max(0.0) / grams);
                }
                ShopProduct::Animal(_) => {}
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

    /// A line for each animal that a shop sells for less than shops pay for its carcass.
    fn gains_from_butchery(&self) -> Vec<String> {
        let mut gains = Vec::new();
        for ShopOffer { stock, price } in self.shops.values().flat_map(|shop| &shop.sells) {
            let ShopProduct::Animal(id) = stock else { continue };
            let parts = self.carcasses.get(id).into_iter().flat_map(|carcass| &carcass.yields);
            let worth: u64 = parts.map(|(part, &count)| self.best_price(part).0.saturating_mul(count.into())).sum();
            if worth > price.0 {
                gains.push(format!("`{id}` can be had for {price} gold, and carved and sold for {worth}"));
            }
        }
        gains
    }

    /// A line for each item or animal that some shop buys for more than it costs to buy or craft.
    pub fn gold_from_nothing(&self, items: &ItemTemplates) -> Vec<String> {
        let gains = self.least_costs(items).into_iter().filter(|&(id, cost)| self.best_price(id).0 as f64 > cost);
        gains
            .map(|(id, cost)| format!("`{id}` can be had for {cost:.1} gold and sold for {}", self.best_price(id)))
            .chain(self.gains_from_butchery())
            .collect()
    }
}
