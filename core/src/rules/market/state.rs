//! What the market keeps.

use serde::{Deserialize, Serialize};

use crate::model::{Grams, Key, NamedTables, Quality, Time, TrackedMap, is_default};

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
    pub(super) sold_at: Time,
    /// The account that sold it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) seller: Option<Key>,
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
}

#[derive(Default)]
pub struct Tables {
    /// By ware and number, and so each ware's oldest first.
    pub(super) lots: TrackedMap<(Key, u64), Lot>,
    pub(super) stocks: TrackedMap<Key, MarketStock>,
    /// The weight of the lots that each account sold, by ware and account.
    pub(super) shares: TrackedMap<(Key, Key), Grams>,
}

impl Tables {
    pub fn lot_count(&self) -> usize {
        self.lots.len()
    }

    /// How many lots of a ware have ever been sold to the market.
    pub fn lots_ever_sold(&self, ware: &str) -> u64 {
        self.stocks.get(ware).map_or(0, |stock| stock.last_lot)
    }
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("lots", &mut self.lots), ("stocks", &mut self.stocks), ("market_shares", &mut self.shares)]
    }
}
