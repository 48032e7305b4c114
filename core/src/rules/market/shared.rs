//! A cluster's market: its records in the database, and each realm's copy of them.
//!
//! A realm works out prices from its copy. The database decides only what two realms could race for: who gets a lot,
//! and who gets the last room before a ware floods.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    in_force::{as_time, now},
    state::{Lot, LotPart, MarketStock},
};
use crate::{
    model::{Grams, Key, calendar},
    protocol::{Failure, Outcome},
    rules::cluster::{self, Database, DatabaseResult, Record, Request},
    world::World,
};

crate::cluster_kinds! {
    record Lot;
    record MarketStock;
    request AddLots;
    request DiscardLots;
    request NotePrice;
}

/// A lot's number starts with the second of its sale, so that an old lot that is added late still sorts among the old.
const NUMBERS_A_SECOND: u64 = 1_000_000;

fn lot_key(ware: &Key, number: u64) -> String {
    format!("{ware}/{number}")
}

impl Record for Lot {
    const BOOK: &'static str = "market-lots";
    const IS_COPIED: bool = true;

    fn changed(world: &mut World, key: &str, lot: Option<Lot>) -> Outcome {
        let parsed = key.rsplit_once('/').and_then(|(ware, number)| Some((ware.into(), number.parse().ok()?)));
        let key = parsed.ok_or_else(|| Failure::fault(format!("{key} is no key of a lot")))?;
        world.tables.market.copy.set_lot(key, lot);
        Ok(())
    }
}

impl Record for MarketStock {
    const BOOK: &'static str = "market-stocks";
    const IS_COPIED: bool = true;

    /// The copy's weight stays the sum of the lots that have been copied so far.
    fn changed(world: &mut World, ware: &str, stock: Option<MarketStock>) -> Outcome {
        let copy = world.tables.market.copy.stocks.get_or_default(ware.into());
        *copy = MarketStock { weight: copy.weight, ..stock.unwrap_or_default() };
        Ok(())
    }
}

/// Adds all of these lots and returns their numbers, or adds none if a ware would then weigh more than its limit.
pub fn add_lots(
    database: &mut Database,
    lots: &[&Lot],
    limits: &BTreeMap<Key, Grams>,
) -> DatabaseResult<Option<Vec<u64>>> {
    let (mut stocks, mut numbers) = (BTreeMap::<&Key, MarketStock>::new(), Vec::new());
    for lot in lots {
        let ware = &lot.parcel.ware;
        let mut stock = match stocks.remove(ware) {
            Some(stock) => stock,
            None => database.get(ware)?.unwrap_or_default(),
        };
        stock.weight += lot.parcel.weight();
        stock.last_lot += 1;
        if limits.get(ware).is_some_and(|&limit| stock.weight > limit) {
            return Ok(None);
        }
        numbers.push(lot.sold_at.0 / 1000 * NUMBERS_A_SECOND + stock.last_lot % NUMBERS_A_SECOND);
        stocks.insert(ware, stock);
    }
    for (&lot, &number) in lots.iter().zip(&numbers) {
        database.put(&lot_key(&lot.parcel.ware, number), lot)?;
    }
    for (ware, stock) in stocks {
        database.put(ware, &stock)?;
    }
    Ok(Some(numbers))
}

/// Takes all of these parts of different lots, or takes none if one is no longer there.
pub fn take_lots(database: &mut Database, ware: &Key, parts: &[LotPart]) -> DatabaseResult<Option<Vec<Lot>>> {
    let mut splits = Vec::new();
    for part in parts {
        let lot: Option<Lot> = database.get(&lot_key(ware, part.number))?;
        let Some(split) = lot.and_then(|lot| lot.split(part.amount)) else { return Ok(None) };
        splits.push((part.number, split));
    }
    keep_what_is_left(database, ware, splits).map(Some)
}

/// Each split is a lot's number, what is taken of it and what is left. Returns what is taken.
fn keep_what_is_left(
    database: &mut Database,
    ware: &Key,
    splits: Vec<(u64, (Lot, Option<Lot>))>,
) -> DatabaseResult<Vec<Lot>> {
    let mut stock: MarketStock = database.get(ware)?.unwrap_or_default();
    let mut all_taken = Vec::new();
    for (number, (taken, left)) in splits {
        match left {
            Some(left) => database.put(&lot_key(ware, number), &left)?,
            None => database.remove::<Lot>(&lot_key(ware, number))?,
        }
        stock.weight.0 = stock.weight.0.saturating_sub(taken.parcel.weight().0);
        all_taken.push(taken);
    }
    database.put(ware, &stock)?;
    Ok(all_taken)
}

/// Lots for which nobody is owed anything.
#[derive(Serialize, Deserialize)]
pub(super) struct AddLots {
    pub lots: Vec<Lot>,
    /// Where they were in the world's own market, if that is where they come from.
    pub own_keys: Vec<(Key, u64)>,
}

impl Request for AddLots {
    const KIND: &'static str = "market-add";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        add_lots(database, &self.lots.iter().collect::<Vec<_>>(), &BTreeMap::new()).map(drop)
    }

    fn forgotten(self, world: &mut World, (): ()) -> Outcome {
        for key in self.own_keys {
            world.tables.market.own.set_lot(key, None);
        }
        Ok(())
    }
}

/// Throws away as much of each part as is still there.
#[derive(Serialize, Deserialize)]
pub(super) struct DiscardLots {
    pub ware: Key,
    pub parts: Vec<LotPart>,
}

impl Request for DiscardLots {
    const KIND: &'static str = "market-discard";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        let mut splits = Vec::new();
        for part in &self.parts {
            let lot: Option<Lot> = database.get(&lot_key(&self.ware, part.number))?;
            if let Some(split) = lot.and_then(|lot| lot.split(part.amount.min(lot.parcel.amount))) {
                splits.push((part.number, split));
            }
        }
        keep_what_is_left(database, &self.ware, splits).map(drop)
    }

    fn forgotten(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }
}

/// Whether this realm can close a ware's day, and no realm has yet.
pub(super) fn is_day_open(world: &World, ware: &Key) -> bool {
    let priced_on = world.tables.market.copy.stocks.get(ware).map_or(0, |stock| stock.priced_on);
    cluster::check_up(world).is_ok() && priced_on < calendar::day_number(now(world))
}

/// A ware's price for the day. The first realm's stands.
#[derive(Serialize, Deserialize)]
pub(super) struct NotePrice {
    pub ware: Key,
    pub hundredths: u64,
}

impl Request for NotePrice {
    const KIND: &'static str = "market-price";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        let today = calendar::day_number(as_time(database.now()));
        let mut stock: MarketStock = database.get(&self.ware)?.unwrap_or_default();
        if stock.priced_on < today {
            stock.priced_on = today;
            stock.note_price(self.hundredths);
            database.put(&self.ware, &stock)?;
        }
        Ok(())
    }

    fn forgotten(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }
}
