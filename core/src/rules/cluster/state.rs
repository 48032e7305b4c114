//! What a realm keeps about its cluster.

use std::{collections::BTreeSet, ops::AddAssign, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::model::{Key, NamedTables, TrackedMap, WallTime};

/// Shared, so that a checkpoint copies none of it.
pub type Json = Arc<str>;

/// A request, a message or a broadcast as it travels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payload {
    pub kind: Key,
    pub version: u32,
    pub body: Json,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuedRequest {
    /// The database decides each id of a realm once.
    pub id: Key,
    pub payload: Payload,
}

/// How much of the database a world has taken in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    /// The last entry of its journal that it has applied.
    pub applied: u64,
    /// The last change to a copied record that it has.
    pub revision: u64,
}

/// What has crossed between realms, apart from gold. The cluster's audit adds these up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cargo {
    pub mobiles: u64,
    pub items: u64,
}

impl AddAssign for Cargo {
    fn add_assign(&mut self, more: Cargo) {
        self.mobiles += more.mobiles;
        self.items += more.items;
    }
}

/// What a realm has gained from the others, less what it has lost to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub gold: i64,
    pub mobiles: i64,
    pub items: i64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Tally) {
        self.gold += more.gold;
        self.mobiles += more.mobiles;
        self.items += more.items;
    }
}

/// Which realm of which cluster a world is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub realm: Key,
    /// Random, and tells this world from another that claims the name.
    pub world: Key,
    /// `None` until the database has admitted it.
    pub admission: Option<Admission>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Admission {
    pub cluster: Key,
    /// The world never had a record that was removed before this.
    pub revision: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Membership {
    pub identity: Identity,
    pub cursor: Cursor,
    /// Random for each start of the process, so that a restored world repeats no request's id.
    pub run: u64,
    pub last_request: u64,
    pub sent: Cargo,
    pub received: Cargo,
    /// What the ledger had gained from the realms of an earlier cluster.
    pub gold_before: i64,
    /// From `liegeward restore` until it has caught up.
    pub is_restored: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// In no cluster.
    Alone,
    /// With the cause, for staff.
    Down(String),
    /// It is applying what happened while it was away.
    CatchingUp,
    Up,
}

/// Where players reach a realm. Each is `host:port`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Addresses {
    pub uo: Option<String>,
    pub telnet: Option<String>,
    pub ssh: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Realm {
    /// In lower case.
    pub name: Key,
    pub addresses: Addresses,
    pub players: u32,
    pub is_up: bool,
    pub last_heartbeat: WallTime,
    /// The entries of its journal that wait for it.
    pub unread: u64,
    /// The requests in its outbox.
    pub unsent: u64,
}

/// Where one character of the cluster is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharacterEntry {
    pub name: Key,
    /// A rename keeps it, and a later character of the same name has another.
    pub serial: u64,
    pub account: Key,
    /// The one that holds it, or that it sails to.
    pub realm: Key,
    pub is_at_sea: bool,
    pub voyages: u64,
}

/// What ends with the process.
#[derive(Default)]
pub(super) struct Unstored {
    /// `None` until the database has been heard from, or has failed.
    pub status: Option<Status>,
    pub realms: Vec<Realm>,
    pub clock: Option<WallTime>,
    pub broadcasts: Vec<Payload>,
    /// While an entry of the journal is applied: its number, and how many requests it has led to.
    pub replying_to: Option<(u64, u32)>,
    /// The directory's keys by account, and by the `words::likeness` of their names.
    pub by_account: BTreeSet<(Key, Key)>,
    pub by_likeness: BTreeSet<(String, Key)>,
}

#[derive(Default)]
pub struct Tables {
    pub(super) membership: TrackedMap<(), Membership>,
    /// Oldest first. A request stays until its answer has been applied.
    pub(super) outbox: TrackedMap<u64, QueuedRequest>,
    /// By name in lower case.
    pub(super) directory: TrackedMap<Key, CharacterEntry>,
    pub(super) unstored: Unstored,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![
            ("cluster_membership", &mut self.membership),
            ("cluster_outbox", &mut self.outbox),
            ("cluster_directory", &mut self.directory),
        ]
    }

    pub(super) fn member(&self) -> Option<&Membership> {
        self.membership.get(&())
    }

    pub(super) fn member_mut(&mut self) -> Option<&mut Membership> {
        self.membership.get_mut(&())
    }
}
