//! What each account has been given.

use std::collections::BTreeMap;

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
}

#[derive(Default)]
pub struct Tables {
    /// By account.
    pub(super) gifts: TrackedMap<Key, AllowancesUsed>,
    /// Each staff command moves this on by its size. While it is too far ahead, no more are taken. It is not stored.
    pub(super) audited_until: BTreeMap<MobileId, Time>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("gifts", &mut self.gifts)]
    }
}
