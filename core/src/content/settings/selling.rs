//! `[ultima.selling]`.

use serde::{Deserialize, Serialize};

use super::Bounded;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct SellingSettings {
    /// Whether the Seller task is offered.
    pub sellers: bool,
    /// Whether houses can be built.
    pub houses: bool,
    /// The things and pets that one seller has for sale.
    pub max_listings: Bounded<1, 250>,
    /// The items that one seller holds, counting what is in bags.
    pub max_items: Bounded<1, 1000>,
    /// The pets that a player may have for sale when their stable is full.
    pub max_pets: Bounded<0, 100>,
    pub max_orders: Bounded<0, 100>,
    /// What one town's folk spend in a day of the calendar.
    pub town_budget: Bounded<0, 10_000_000>,
    /// The most of that which goes to one account.
    pub account_budget: Bounded<0, 10_000_000>,
    /// How often townsfolk call on each shop.
    pub calls_per_day: Bounded<1, 500>,
}

impl Default for SellingSettings {
    fn default() -> SellingSettings {
        SellingSettings {
            sellers: true,
            houses: true,
            max_listings: Bounded(100),
            max_items: Bounded(500),
            max_pets: Bounded(10),
            max_orders: Bounded(20),
            town_budget: Bounded(4000),
            account_budget: Bounded(400),
            calls_per_day: Bounded(24),
        }
    }
}
