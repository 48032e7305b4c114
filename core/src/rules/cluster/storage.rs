//! What the cluster needs of its database. PostgreSQL provides it, and so does memory in tests.

use serde::{Deserialize, Serialize};

use super::state::{Addresses, Cursor, Json, Payload, QueuedRequest, Realm, Tally};
use crate::model::{Key, WallTime};

/// Why the database could not do something. The transaction is undone, and may be tried again.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct DatabaseError(pub String);

pub type DatabaseResult<T = ()> = Result<T, DatabaseError>;

impl From<serde_json::Error> for DatabaseError {
    fn from(error: serde_json::Error) -> DatabaseError {
        DatabaseError(format!("the cluster's database holds something that this program cannot read: {error}"))
    }
}

#[derive(Clone, Debug)]
pub struct ClusterHeader {
    /// Random, and tells this cluster from another.
    pub id: Key,
    /// Of the latest change to a copied record.
    pub revision: u64,
    /// Records that were removed up to this revision have left no trace.
    pub pruned_revision: u64,
}

#[derive(Clone, Debug)]
pub struct RealmRow {
    pub realm: Realm,
    pub world: Key,
    /// The number of the last entry of its journal.
    pub head: u64,
    /// The entries up to this number are gone.
    pub pruned: u64,
    /// What it last said that it has on disk.
    pub cursor: Cursor,
    pub tally: Tally,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Heartbeat {
    pub addresses: Addresses,
    pub players: u32,
    pub unsent: u64,
    pub cursor: Cursor,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum JournalEntry {
    Message(Payload),
    /// The realm's own request is kept whole, since a restored realm has forgotten it.
    Answered {
        request: QueuedRequest,
        answer: Json,
    },
}

/// The latest value of a copied record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordChange {
    pub revision: u64,
    pub book: Key,
    pub key: String,
    /// `None` if it was removed.
    pub value: Option<Json>,
}

/// One transaction. Those that write entries, records or the list of realms run one at a time in the whole cluster.
pub trait Storage {
    fn now(&self) -> WallTime;
    fn header(&mut self) -> DatabaseResult<ClusterHeader>;

    /// By name.
    fn realms(&mut self) -> DatabaseResult<Vec<RealmRow>>;
    fn add_realm(&mut self, name: &str, world: &str) -> DatabaseResult;
    /// With its journal.
    fn remove_realm(&mut self, name: &str) -> DatabaseResult;

    fn record(&mut self, book: &str, key: &str) -> DatabaseResult<Option<Json>>;
    /// By key, in byte order.
    fn records(&mut self, book: &str, prefix: &str, most: usize) -> DatabaseResult<Vec<(String, Json)>>;
    /// A copied record gets the next revision, even when it is removed.
    fn set_record(&mut self, book: &str, key: &str, value: Option<Json>, is_copied: bool) -> DatabaseResult;
    /// By revision.
    fn changes_after(&mut self, revision: u64, most: usize) -> DatabaseResult<Vec<RecordChange>>;

    /// Gives the entry the realm's next number.
    fn append(&mut self, realm: &str, entry: JournalEntry) -> DatabaseResult;
    /// Those of these requests that the realm's journal answers.
    fn answered_among(&mut self, realm: &str, ids: &[&str]) -> DatabaseResult<Vec<Key>>;
    /// In order, with no gap.
    fn entries_after(&mut self, realm: &str, number: u64, most: usize) -> DatabaseResult<Vec<(u64, JournalEntry)>>;

    /// Drops the entries up to that number that are older than that time, and raises `RealmRow::pruned`.
    fn prune_journal(&mut self, realm: &str, up_to: u64, before: WallTime) -> DatabaseResult;
    /// Likewise for the traces of removed records, and `ClusterHeader::pruned_revision`.
    fn prune_removed(&mut self, up_to: u64, before: WallTime) -> DatabaseResult;
}
