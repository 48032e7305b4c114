//! The wares of the market: `[[trade]]` in `templates/data/trades*.toml`.

use std::{collections::BTreeMap, time::Duration};

use serde::Deserialize;

use super::{BaseTemplates, ContentFiles, TemplateMap, goods::LIQUID};
use crate::model::{Grams, Key, calendar::DAY};

/// The number that stands for every trade at once.
pub const ALL_TRADES: u16 = 1;

/// What a ware is kept in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WareStorage {
    Liquid,
    Food,
    Bulk,
}

#[derive(Clone, Debug)]
pub struct Commodity {
    pub trade: u16,
    pub storage: WareStorage,
    /// The reference price in gold of one `unit` of middling quality.
    pub price: f64,
    /// One piece, or a kilogram of a liquid.
    pub unit: Grams,
    /// Merchants buy no more once the market holds this much.
    pub flood: Grams,
    /// How long a lot lasts.
    pub life: Duration,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    number: u16,
    name: String,
    #[serde(default)]
    food: bool,
    /// In days of the calendar.
    keeps_days: u16,
    /// In pieces or kilograms.
    floods_at: u32,
    wares: BTreeMap<Key, f64>,
}

#[derive(Default)]
pub struct MarketTemplates {
    /// Their names, by number.
    pub trades: BTreeMap<u16, String>,
    /// By item template.
    pub wares: TemplateMap<Commodity>,
}

impl MarketTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> MarketTemplates {
        let mut data = MarketTemplates::default();
        for trade in sources.list::<Written>("templates/data/trades", "trade", "number") {
            trade.ensure(trade.number > ALL_TRADES, "number", "0 and 1 are not the number of one trade");
            trade.ensure(trade.keeps_days > 28, "keeps_days", "a lot must outlast its lock of 28 days");
            trade.ensure((1..=60_000).contains(&trade.floods_at), "floods_at", "this must be from 1 to 60000");
            data.trades.insert(trade.number, trade.name.clone());
            for (id, &price) in &trade.wares {
                let Some(template) = trade.refer("item", id, &base.items) else { continue };
                let storage = match template.is(LIQUID) {
                    true => WareStorage::Liquid,
                    false if trade.food => WareStorage::Food,
                    false => WareStorage::Bulk,
                };
                let unit = if storage == WareStorage::Liquid { Grams(1000) } else { template.weight };
                let is_bulk = storage == WareStorage::Liquid || (template.stackable && unit > Grams(0));
                trade.ensure(is_bulk, id, "a ware is a liquid, or it stacks and has a weight");
                trade.ensure((0.01..=1e6).contains(&price), id, "a price is from 0.01 to 1000000");
                let (flood, life) = (unit.times(trade.floods_at), DAY * trade.keeps_days.into());
                let ware = Commodity { trade: trade.number, storage, price, unit, flood, life };
                trade.ensure(data.wares.insert(id.clone(), ware).is_none(), id, "this is already in another trade");
            }
        }
        data
    }
}
