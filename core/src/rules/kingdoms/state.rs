//! What kingdoms and their offices keep.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use crate::model::{Gold, Key, MobileId, NamedTables, Time, TrackedMap};

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Citizen {
    /// `None` for one who has never sworn to another than the kingdom that all start in.
    pub(super) kingdom: Option<Key>,
    pub(super) sworn_at: Option<Time>,
    pub(super) accepts_invitations: bool,
    /// The last year whose sleep bonus the player has had, or came too late for.
    pub(super) rested_in: u64,
}

impl Citizen {
    pub fn of(kingdom: Key) -> Citizen {
        Citizen { kingdom: Some(kingdom), ..Citizen::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Application {
    pub(super) character: MobileId,
    pub(super) kingdom: Key,
    /// The preferred one.
    pub(super) office: Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Official {
    pub(super) character: MobileId,
    /// False until the player is seen after the election.
    pub(super) seated: bool,
    /// No decree can be made before this.
    #[serde(default)]
    pub(super) rests_until: Time,
    /// The tax or the duty that the official has set, in percent. It ends with the term.
    #[serde(default)]
    pub(super) rate: Option<u32>,
}

impl Official {
    pub(super) fn elected(character: MobileId) -> Official {
        Official { character, seated: false, rests_until: Time::default(), rate: None }
    }
}

/// A line of the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryEntry {
    pub(super) at: Time,
    pub(super) text: String,
    /// The player whose own words these are.
    #[serde(default)]
    pub(super) author: Option<MobileId>,
}

/// What a kingdom's thrift earned its citizens as a year began.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SleepBonus {
    pub(super) year: u64,
    pub(super) span: Duration,
}

#[derive(Default)]
pub struct Tables {
    /// By account.
    pub(super) applications: TrackedMap<Key, Application>,
    /// By kingdom and office.
    pub(super) officials: TrackedMap<(Key, Key), Official>,
    /// Oldest first.
    pub(super) history: TrackedMap<u64, HistoryEntry>,
    /// When each yearly event is next due.
    pub(super) almanac: TrackedMap<Key, Time>,
    /// What vendors have paid this year, by kingdom and specialty.
    pub(super) spent: TrackedMap<(Key, u16), Gold>,
    /// The same, by kingdom, specialty and the account that was paid.
    pub(super) paid_to: TrackedMap<(Key, u16, Key), Gold>,
    /// By kingdom.
    pub(super) sleep_bonuses: TrackedMap<Key, SleepBonus>,
}

impl Tables {
    /// The post is a kingdom and an office. The player takes it when they are next seen.
    pub fn elect(&mut self, post: (Key, Key), character: MobileId) {
        self.officials.insert(post, Official::elected(character));
    }

    pub fn has_officials_or_applications(&self) -> bool {
        !self.officials.is_empty() || !self.applications.is_empty()
    }

    /// What vendors have paid this year, by kingdom and specialty.
    pub fn spent(&self) -> &BTreeMap<(Key, u16), Gold> {
        &self.spent
    }

    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("applications", &mut self.applications),
            ("officials", &mut self.officials),
            ("history", &mut self.history),
            ("almanac", &mut self.almanac),
            ("budgets_spent", &mut self.spent),
            ("budgets_paid_to", &mut self.paid_to),
            ("sleep_bonuses", &mut self.sleep_bonuses),
        ]
    }
}
