//! An account: a password, and the characters that it opens.

use std::{collections::BTreeSet, net::IpAddr};

use serde::{Deserialize, Serialize};

use super::{MobileId, Props};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// An Argon2 hash in PHC form. The consoles' account has none, so that nobody reaches it from the network.
    pub password: Option<String>,
    /// The public keys that open it over SSH, each as a line of `authorized_keys`. A new password removes them all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ssh_keys: Vec<String>,
    /// Oldest first, the deleted ones included.
    pub characters: Vec<MobileId>,
    /// Those of its characters that are deleted, but can still be brought back.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub deleted: BTreeSet<MobileId>,
    pub last_played: Option<MobileId>,
    /// Where it last logged in from.
    pub last_address: Option<IpAddr>,
    pub ban: Option<Ban>,
    /// What frontends keep for the player: options, aliases and how far the tips have got.
    pub preferences: Props,
}

impl Account {
    /// Holds the characters of the local consoles. The brackets keep it out of reach of any login.
    pub const CONSOLE: &str = "(console)";

    /// The characters that are not deleted.
    pub fn playable(&self) -> impl Iterator<Item = MobileId> {
        self.characters.iter().copied().filter(|id| !self.deleted.contains(id))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub reason: String,
    /// In seconds since 1970, by the real clock.
    #[serde(default)]
    pub ends_at: Option<u64>,
}
