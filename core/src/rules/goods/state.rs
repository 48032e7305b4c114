//! What food, crafts and trade keep.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Gold, Item, ItemId, Key, MobileId, NamedTables, Time, TrackedMap, is_default};

/// Kept on a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appetite {
    /// From 0, starving, to `FULL`.
    pub(super) food: u8,
    /// From 0, parched, to `FULL`.
    pub(super) water: u8,
    /// The minutes played, counted only while a newcomer is spared hunger.
    pub(super) minutes_spared: u32,
    /// Drunkenness is the time that is left until then.
    pub(super) sober_at: Time,
}

impl Appetite {
    pub const FULL: u8 = 20;

    pub fn food(&self) -> u8 {
        self.food
    }

    pub fn water(&self) -> u8 {
        self.water
    }

    /// Hits do not return.
    pub fn is_starving(&self) -> bool {
        self.food == 0
    }

    /// Stamina does not return.
    pub fn is_parched(&self) -> bool {
        self.water == 0
    }
}

impl Default for Appetite {
    /// With room for a first meal.
    fn default() -> Appetite {
        Appetite { food: 15, water: 15, minutes_spared: 0, sober_at: Time(0) }
    }
}

/// Kept on an item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GoodsItemState {
    /// In place of its template's.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) meal: Option<Meal>,
    /// The name of whoever crafted it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) maker: Option<Key>,
    /// Whose padlock is on it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) locked_by: Option<MobileId>,
    /// A carcass with nothing left on it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) carved: bool,
    /// The name of its colour.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) dyed: Option<Key>,
    /// It came free, so nobody buys it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) is_gift: bool,
}

impl Item {
    pub fn ware(&self) -> &GoodsItemState {
        static PLAIN: GoodsItemState =
            GoodsItemState { meal: None, maker: None, locked_by: None, carved: false, dyed: None, is_gift: false };
        self.details().ware.as_deref().unwrap_or(&PLAIN)
    }

    /// Whose padlock is on it.
    pub fn keyholder(&self) -> Option<MobileId> {
        self.ware().locked_by
    }

    pub fn set_keyholder(&mut self, keyholder: Option<MobileId>) {
        self.ware_mut().locked_by = keyholder;
    }

    pub(super) fn ware_mut(&mut self) -> &mut GoodsItemState {
        self.details_mut().ware.get_or_insert_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meal {
    /// The percent of a stomach that it fills.
    pub nutrition: u8,
    /// Of its recipe, from 0 for raw food to 10.
    pub complexity: u8,
}

/// A piece of land, or an animal, that has been gathered from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ResourcePatch {
    pub(super) left: u16,
    pub(super) regrown_at: Time,
}

/// Kept while a player is online.
#[derive(Default)]
pub struct WorkInProgress {
    /// Of the activity that is gathering or crafting, so that an attack ends that and no other wait.
    pub(super) ticket: Option<u32>,
}

/// One player's side of a secure trade.
pub struct TradeSide {
    pub(super) partner: MobileId,
    pub(super) gold: Gold,
    pub(super) accepts: bool,
    /// The goods as both players last saw them.
    pub(super) shown: Vec<Item>,
    /// What both read then of each pet and plot that one of the goods stands for.
    pub(super) shown_particulars: BTreeMap<ItemId, String>,
    /// Since the partner last tried to accept. Their next try may be for the old offer.
    pub(super) change: Option<OfferChange>,
}

/// How an offer may have become worse.
pub(super) enum OfferChange {
    TakenBack,
    Altered,
}

#[derive(Default)]
pub struct Tables {
    /// A patch that is not listed is whole.
    pub(super) patches: TrackedMap<Key, ResourcePatch>,
    /// Not stored: a restart ends every trade.
    pub(super) trades: BTreeMap<MobileId, TradeSide>,
    /// The two windows of the latest trade that was completed. Not stored.
    pub(super) last_traded_from: Vec<ItemId>,
}

impl Tables {
    /// How many have not grown back yet.
    pub fn worked_patches(&self) -> usize {
        self.patches.len()
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("patches", &mut self.patches)]
    }
}
