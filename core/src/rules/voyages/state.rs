//! What sailing between realms keeps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    messages::Text,
    model::{EntityId, ItemId, Key, MobileId, Time},
};

/// Kept on a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Voyager {
    /// Its number in the cluster's directory. A later character of the same name has another.
    pub(super) serial: Option<u64>,
    /// Set on the record that stays behind.
    pub(super) sailed_for: Option<Key>,
    /// Each voyage moves this on. While it is too far ahead, the character must wait.
    pub(super) rested_at: Time,
    /// What its records name in other realms, by the id that stands for each here and names nothing.
    pub(super) origins: BTreeMap<EntityId, Origin>,
}

impl Voyager {
    pub fn is_abroad(&self) -> bool {
        self.sailed_for.is_some()
    }

    /// `None` until it first sails.
    pub fn serial(&self) -> Option<u64> {
        self.serial
    }
}

/// A mobile or an item in some realm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub(super) realm: Key,
    pub(super) id: EntityId,
}

/// Kept on the item that stands for a contract, a deed or a lease outside its own realm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PaperAbroad {
    pub(super) realm: Key,
    /// It waits there, with the record of its holder.
    pub(super) original: ItemId,
    pub(super) holder: MobileId,
    /// The servant or the land that it is for.
    pub(super) subject: Text,
}

/// None of it is stored.
#[derive(Default)]
pub struct Tables {
    /// What has a lower id was in the stored world that this process loaded.
    pub(super) first_new_ids: (MobileId, ItemId),
}
