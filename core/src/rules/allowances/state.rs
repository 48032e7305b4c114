//! What each account has been given.

use std::{collections::BTreeMap, net::IpAddr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::model::{Gold, ItemId, Key, MobileId, NamedTables, Time, TrackedMap, calendar::REAL_DAY};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AllowancesUsed {
    /// The characters that started with gold.
    pub(super) purses: u32,
    /// Each new character moves this a day on. While it is too far ahead, no more can be made.
    pub(super) characters_until: Time,
    /// When each reward was last given, by its name, such as a mission's id.
    pub(super) rewards: BTreeMap<Key, Time>,
    /// When a player made it. One that the staff made has none.
    pub(super) made: Option<Time>,
    /// How long it has played, counted only while that keeps it new.
    pub(super) played: Duration,
    /// The earlier account from its address whose share of shared things it draws on.
    pub(super) counts_as: Option<Key>,
}

/// The accounts that were made from one address.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AddressRecord {
    pub(super) made_today: u32,
    pub(super) day_ends: Time,
    /// Oldest first.
    pub(super) separate: Vec<SeparateAccount>,
}

/// One of an address's first accounts, each of which has a share of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeparateAccount {
    pub(super) account: Key,
    pub(super) made: Time,
}

/// All that a character has, as far as it can be counted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Possessions {
    /// With the size of each stack.
    pub items: Vec<(ItemId, u32)>,
    pub gold: Gold,
    /// In tenths of a point.
    pub skill_total: i32,
}

/// An account that has not been seen since its first day.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UnusedAccount {
    pub(super) made: Time,
    /// What each character began with.
    pub(super) kits: BTreeMap<MobileId, Possessions>,
}

#[derive(Default)]
pub struct Tables {
    /// By account.
    pub(super) used: TrackedMap<Key, AllowancesUsed>,
    pub(super) addresses: TrackedMap<IpAddr, AddressRecord>,
    pub(super) unused: TrackedMap<Key, UnusedAccount>,
    /// Each staff command moves this on by its size. While it is too far ahead, no more are taken. It is not stored.
    pub(super) audited_until: BTreeMap<MobileId, Time>,
}

impl Tables {
    /// Counts no further than is needed.
    pub fn count_play(&mut self, account: Key, span: Duration, needed: Duration) {
        if self.used.get(&account).is_some_and(|own| own.made.is_some() && own.played < needed) {
            self.used.get_or_default(account).played += span;
        }
    }

    pub fn note_kit(&mut self, account: &Key, character: MobileId, kit: Possessions) {
        if let Some(unused) = self.unused.get_mut(account) {
            unused.kits.insert(character, kit);
        }
    }

    /// One that is seen after its first day is in use for good.
    pub fn note_visit(&mut self, account: &Key, now: Time) {
        if self.unused.get(account).is_some_and(|it| now.since(it.made) > REAL_DAY) {
            self.unused.remove(account);
        }
    }

    pub fn unused_for(&self, span: Duration, now: Time) -> impl Iterator<Item = &Key> {
        self.unused.iter().filter(move |(_, it)| now.since(it.made) >= span).map(|(account, _)| account)
    }

    /// Returns what its characters began with, if it was unused. It counts as unused no more.
    pub fn take_kits(&mut self, account: &Key) -> Option<BTreeMap<MobileId, Possessions>> {
        self.unused.remove(account).map(|unused| unused.kits)
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("gifts", &mut self.used),
            ("account_addresses", &mut self.addresses),
            ("unused_accounts", &mut self.unused),
        ]
    }
}
