//! What each account has been given.

use std::{collections::BTreeMap, net::IpAddr};

use serde::{Deserialize, Serialize};

use crate::model::{Key, MobileId, NamedTables, Time, TrackedMap};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AllowancesUsed {
    /// The characters that started with gold.
    pub(super) purses: u32,
    /// Each new character moves this a day on. While it is too far ahead, no more can be made.
    pub(super) characters_until: Time,
    /// By mission: when its reward was last paid.
    pub(super) rewards: BTreeMap<Key, Time>,
    /// When a player made it. One that the staff made has none.
    pub(super) made: Option<Time>,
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

#[derive(Default)]
pub struct Tables {
    /// By account.
    pub(super) gifts: TrackedMap<Key, AllowancesUsed>,
    pub(super) addresses: TrackedMap<IpAddr, AddressRecord>,
    /// Each staff command moves this on by its size. While it is too far ahead, no more are taken. It is not stored.
    pub(super) audited_until: BTreeMap<MobileId, Time>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("gifts", &mut self.gifts), ("account_addresses", &mut self.addresses)]
    }
}
