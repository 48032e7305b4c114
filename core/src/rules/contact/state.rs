//! Who ignores whom, who is muted, and what each account has said and offered of late.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::model::{Key, NamedTables, Time, TrackedMap, WallTime};

/// Who said or wrote something. It holds no id, so it means the same in every realm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speaker {
    pub name: Key,
    pub account: Key,
    #[serde(default)]
    pub is_staff: bool,
}

/// Something that holds in every realm of a cluster, whichever realm it was set in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Restriction {
    Ignore { listener: Key, ignored: IgnoredAccount },
    Mute(Key),
    AccountBan(Key),
    AddressBan(IpNet),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

/// Every `Key` is an account.
#[derive(Default)]
pub struct Tables {
    pub(super) ignore_lists: TrackedMap<Key, Vec<IgnoredAccount>>,
    pub(super) muted_until: TrackedMap<Key, Time>,
    /// The mutes that came from the cluster. They run by the real date, since each realm has its own clock.
    pub(super) muted_until_date: TrackedMap<Key, WallTime>,
    /// What has been set or lifted here, and is not yet on its way to the cluster.
    pub(super) unshared: TrackedMap<Restriction, ()>,
    /// Has an entry once what the world held before it joined its cluster has been put in `unshared`.
    pub(super) has_joined: TrackedMap<(), ()>,
    pub(super) is_sharing_due: bool,
    /// Worked out from `ignore_lists`, so that one look-up clears a speaker whom nobody ignores.
    pub(super) ignored_by: BTreeMap<Key, BTreeSet<Key>>,
    /// Not stored. It outlasts a logout, which must neither lift a limit nor hide what was said.
    pub(super) recent: BTreeMap<Key, RecentTalk>,
    pub(super) next_sweep: Time,
}

impl Tables {
    /// Each name is listed by itself, so that the list does not tell which characters share an account.
    pub(super) fn set_ignored(&mut self, listener: &Key, ignored: IgnoredAccount, is_ignored: bool) {
        let mut list = self.ignore_lists.remove(listener).unwrap_or_default();
        let speaker = ignored.account.clone();
        if !is_ignored {
            list.retain(|listed| *listed != ignored);
        } else if !list.contains(&ignored) {
            list.push(ignored);
        }
        let mut ignorers = self.ignored_by.remove(&speaker).unwrap_or_default();
        if list.iter().any(|listed| listed.account == speaker) {
            ignorers.insert(listener.clone());
        } else {
            ignorers.remove(listener);
        }
        if !ignorers.is_empty() {
            self.ignored_by.insert(speaker, ignorers);
        }
        if !list.is_empty() {
            self.ignore_lists.insert(listener.clone(), list);
        }
    }

    /// Whether one account ignores another.
    pub fn ignores(&self, listener: &Key, speaker: &Key) -> bool {
        self.ignored_by.get(speaker).is_some_and(|all| all.contains(listener))
    }

    pub fn is_ignored_by_anyone(&self, speaker: &Key) -> bool {
        self.ignored_by.contains_key(speaker)
    }

    /// Whether it ignores, is ignored or was muted.
    pub fn has_record_of(&self, account: &Key) -> bool {
        self.ignore_lists.contains_key(account)
            || self.ignored_by.contains_key(account)
            || self.muted_until.contains_key(account)
    }

    pub(super) fn mute_left(&self, account: &Key, now: Time, date: WallTime) -> Duration {
        if let Some(until) = self.muted_until.get(account) {
            return until.since(now);
        }
        let seconds = self.muted_until_date.get(account).map_or(0, |end| end.0.saturating_sub(date.0));
        Duration::from_secs(seconds.max(0) as u64)
    }

    pub(super) fn lift_mute(&mut self, account: &Key) {
        self.muted_until.remove(account);
        self.muted_until_date.remove(account);
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("ignore_lists", &mut self.ignore_lists),
            ("mutes", &mut self.muted_until),
            ("cluster_mutes", &mut self.muted_until_date),
            ("unshared_restrictions", &mut self.unshared),
            ("restrictions_joined", &mut self.has_joined),
        ]
    }
}
