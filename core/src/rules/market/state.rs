//! What the market keeps.

use serde::{Deserialize, Serialize};

use crate::model::{Grams, Key, NamedTables, Quality, Time, TrackedMap, is_default};

const DAYS_OF_HISTORY: usize = 56;

/// So much of one ware, all alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    /// The id of its item template.
    pub ware: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<Key>,
    pub quality: Quality,
    /// Pieces, or for a liquid grams.
    pub amount: u32,
    /// The weight of one of those.
    pub each: Grams,
}

impl Parcel {
    pub fn weight(&self) -> Grams {
        self.each.times(self.amount)
    }
}

/// A parcel that was sold to the market.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lot {
    pub(super) parcel: Parcel,
    /// By the world's clock, or in a cluster by the database's.
    pub(super) sold_at: Time,
    /// The account that sold it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) seller: Option<Key>,
}

impl Lot {
    pub fn parcel(&self) -> &Parcel {
        &self.parcel
    }

    /// So much of it, and what is then left. `None` if it holds less.
    pub(super) fn split(&self, amount: u32) -> Option<(Lot, Option<Lot>)> {
        let left = self.parcel.amount.checked_sub(amount)?;
        let part = |amount| Lot { parcel: Parcel { amount, ..self.parcel.clone() }, ..self.clone() };
        Some((part(amount), (left > 0).then(|| part(left))))
    }
}

/// So much of the lot with that number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LotPart {
    pub number: u64,
    pub amount: u32,
}

/// The market's sums for one ware.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MarketStock {
    /// Of all its lots, locked ones too.
    pub(super) weight: Grams,
    pub(super) last_lot: u64,
    /// The price at the end of each of the last days, in hundredths of a coin. Oldest first.
    pub(super) history: Vec<u64>,
    /// In a cluster, the day of the last of those, so that it is noted once however many realms close the day.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) priced_on: u64,
}

impl MarketStock {
    pub(super) fn note_price(&mut self, hundredths: u64) {
        self.history.drain(..self.history.len().saturating_sub(DAYS_OF_HISTORY - 1));
        self.history.push(hundredths);
    }
}

/// Lots, with their sums.
#[derive(Default)]
pub struct Warehouse {
    /// By ware and number, and so each ware's oldest first.
    pub(super) lots: TrackedMap<(Key, u64), Lot>,
    pub(super) stocks: TrackedMap<Key, MarketStock>,
    /// The weight of the lots that each account sold, by ware and account.
    pub(super) shares: TrackedMap<(Key, Key), Grams>,
}

impl Warehouse {
    /// Under the next number of its ware.
    pub(super) fn add_lot(&mut self, lot: Lot) {
        let stock = self.stocks.get_or_default(lot.parcel.ware.clone());
        stock.last_lot += 1;
        let key = (lot.parcel.ware.clone(), stock.last_lot);
        self.set_lot(key, Some(lot));
    }

    /// Adds, changes or removes a lot, and keeps the sums in step.
    pub(super) fn set_lot(&mut self, key: (Key, u64), lot: Option<Lot>) {
        if let Some(old) = self.lots.remove(&key) {
            self.change_sums(&old, |sum| Grams(sum.0.saturating_sub(old.parcel.weight().0)));
        }
        if let Some(new) = lot {
            self.change_sums(&new, |sum| sum + new.parcel.weight());
            self.lots.insert(key, new);
        }
    }

    fn change_sums(&mut self, lot: &Lot, change: impl Fn(Grams) -> Grams) {
        let stock = self.stocks.get_or_default(lot.parcel.ware.clone());
        stock.weight = change(stock.weight);
        let Some(account) = &lot.seller else { return };
        let share = (lot.parcel.ware.clone(), account.clone());
        match change(self.shares.get(&share).copied().unwrap_or_default()) {
            Grams(0) => self.shares.remove(&share),
            weight => self.shares.insert(share, weight),
        };
    }

    pub(super) fn clear(&mut self) {
        for key in self.lots.keys().cloned().collect::<Vec<_>>() {
            self.set_lot(key, None);
        }
        for ware in self.stocks.keys().cloned().collect::<Vec<_>>() {
            self.stocks.remove(&ware);
        }
    }
}

#[derive(Default)]
pub struct Tables {
    /// The market of a world that is alone. Its lots are handed over when the world joins a cluster.
    pub(super) own: Warehouse,
    /// This realm's copy of the cluster's market. Only the database changes it.
    pub(super) copy: Warehouse,
}

impl Tables {
    pub fn lot_count(&self) -> usize {
        self.own.lots.len() + self.copy.lots.len()
    }

    /// How many lots of a ware have ever been sold to the world's own market.
    pub fn lots_ever_sold(&self, ware: &str) -> u64 {
        self.own.stocks.get(ware).map_or(0, |stock| stock.last_lot)
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("lots", &mut self.own.lots),
            ("stocks", &mut self.own.stocks),
            ("market_shares", &mut self.own.shares),
            ("cluster_lots", &mut self.copy.lots),
            ("cluster_stocks", &mut self.copy.stocks),
            ("cluster_market_shares", &mut self.copy.shares),
        ]
    }
}
