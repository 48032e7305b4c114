//! Who ignores whom, who is muted, and what each account has said and offered of late.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::model::{Key, NamedTables, Time, TrackedMap};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IgnoredAccount {
    pub(super) account: Key,
    /// The character that was named. The account's others are never shown.
    pub(super) name: Key,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaidLine {
    pub at: Time,
    pub speaker: Key,
    /// The account that a private line went to.
    pub(super) only_to: Option<Key>,
    pub text: String,
}

#[derive(Default)]
pub struct RecentTalk {
    /// When the account would be done, had all its lines come at the allowed rate.
    pub(super) paid_until: Time,
    /// The same for the deeds that bystanders are told of.
    pub(super) deeds_paid_until: Time,
    pub(super) lines: VecDeque<SaidLine>,
    /// By the other account and the kind of offer.
    pub(super) cooldowns: BTreeMap<(Key, &'static str), Cooldown>,
    pub(super) last_active: Time,
}

#[derive(Clone, Copy, Default)]
pub struct Cooldown {
    pub(super) until: Time,
    /// In a row.
    pub(super) unaccepted_offers: u32,
}

/// Every key is an account.
#[derive(Default)]
pub struct Tables {
    pub(super) ignore_lists: TrackedMap<Key, Vec<IgnoredAccount>>,
    pub(super) muted_until: TrackedMap<Key, Time>,
    /// Worked out from `ignore_lists`, so that one look-up clears a speaker whom nobody ignores.
    pub(super) ignored_by: BTreeMap<Key, BTreeSet<Key>>,
    /// Not stored. It outlasts a logout, which must neither lift a limit nor hide what was said.
    pub(super) recent: BTreeMap<Key, RecentTalk>,
    pub(super) next_sweep: Time,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("ignore_lists", &mut self.ignore_lists), ("mutes", &mut self.muted_until)]
    }
}
