//! What kingdoms and their offices keep.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Book, Gold, Key, MobileId, Shelf, Time};

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Citizen {
    /// `None` for one who has never sworn to another than the kingdom that all start in.
    pub kingdom: Option<Key>,
    pub sworn_at: Option<Time>,
    pub accepts_invitations: bool,
    /// The last year whose sleep bonus the player has had, or came too late for.
    pub rested_in: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Application {
    pub character: MobileId,
    pub kingdom: Key,
    /// The preferred one.
    pub office: Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Official {
    pub character: MobileId,
    /// False until the player is seen after the election.
    pub seated: bool,
}

/// A line of the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Annal {
    pub at: Time,
    pub text: String,
}

/// What a kingdom's thrift earned its citizens as a year began.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SleepBonus {
    pub year: u64,
    pub span: Duration,
}

#[derive(Default)]
pub struct Books {
    /// By kingdom.
    pub treasuries: Book<Key, Gold>,
    /// By account.
    pub applications: Book<Key, Application>,
    /// By kingdom and office.
    pub officials: Book<(Key, Key), Official>,
    /// Oldest first.
    pub history: Book<u64, Annal>,
    /// When each yearly event is next due.
    pub almanac: Book<Key, Time>,
    /// What vendors have paid this year, by kingdom and specialty.
    pub spent: Book<(Key, u16), Gold>,
    /// By kingdom.
    pub sleep_bonuses: Book<Key, SleepBonus>,
}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        vec![
            ("treasuries", &mut self.treasuries),
            ("applications", &mut self.applications),
            ("officials", &mut self.officials),
            ("history", &mut self.history),
            ("almanac", &mut self.almanac),
            ("budgets_spent", &mut self.spent),
            ("sleep_bonuses", &mut self.sleep_bonuses),
        ]
    }
}
