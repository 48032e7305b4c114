//! Stored records that belong to the world rather than to one mobile or item.

use std::{
    borrow::Borrow,
    collections::{BTreeMap, BTreeSet},
    ops::Deref,
};

use ipnet::IpNet;
use serde::{Serialize, de::DeserializeOwned};

use super::{Account, Ban, Key, Ledger};
use crate::rules::{
    allowances::state as allowances, boards::state as boards, cluster::state as cluster, contact::state as contact,
    dues::state as dues, goods::state as goods, guilds::state as guilds, kingdoms::state as kingdoms,
    land::state as land, litter::state as litter, mail::state as mail, market::state as market,
    missions::state as missions, pages::state as pages, parties::state as parties, schedules::state as schedules,
    servants::state as servants, spawning::state as spawning, speech::state as speech,
    staff_templates::state as staff_templates, voyages::state as voyages,
};

/// A sorted map that remembers which entries changed, so that only those are stored. Read it as a `BTreeMap`.
pub struct TrackedMap<K, V> {
    entries: BTreeMap<K, V>,
    changed: BTreeSet<K>,
}

impl<K: Ord + Clone, V> TrackedMap<K, V> {
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.changed.insert(key.clone());
        self.entries.insert(key, value)
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let (key, value) = self.entries.remove_entry(key)?;
        self.changed.insert(key);
        Some(value)
    }

    pub fn clear(&mut self) {
        self.changed.extend(std::mem::take(&mut self.entries).into_keys());
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.changed.insert(self.entries.get_key_value(key)?.0.clone());
        self.entries.get_mut(key)
    }

    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.changed.insert(key.clone());
        self.entries.entry(key).or_default()
    }
}

impl<K, V> Default for TrackedMap<K, V> {
    fn default() -> Self {
        TrackedMap { entries: BTreeMap::new(), changed: BTreeSet::new() }
    }
}

impl<K, V> Deref for TrackedMap<K, V> {
    type Target = BTreeMap<K, V>;
    fn deref(&self) -> &BTreeMap<K, V> {
        &self.entries
    }
}

/// A copy of one entry, to be encoded off the world's thread.
pub trait StoredRecord: Send {
    fn encode(&self) -> serde_json::Result<String>;
}

impl<T: Serialize + Send> StoredRecord for T {
    fn encode(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }
}

/// What the store needs of a table. Keys and values travel as JSON.
pub trait StoredTable {
    /// Each changed key, with its value unless it was removed.
    fn take_changes(&mut self, each: &mut dyn FnMut(String, Option<Box<dyn StoredRecord>>));
    fn load(&mut self, key: &str, value: &str) -> serde_json::Result<()>;

    /// One entry as it would be stored.
    fn record(&self, key: &str) -> serde_json::Result<serde_json::Value>;
}

impl<K, V> StoredTable for TrackedMap<K, V>
where
    K: Ord + Serialize + DeserializeOwned,
    V: Clone + Send + Serialize + DeserializeOwned + 'static,
{
    fn take_changes(&mut self, each: &mut dyn FnMut(String, Option<Box<dyn StoredRecord>>)) {
        for key in std::mem::take(&mut self.changed) {
            let value = self.entries.get(&key).map(|value| Box::new(value.clone()) as Box<dyn StoredRecord>);
            each(serde_json::json!(key).to_string(), value);
        }
    }

    fn load(&mut self, key: &str, value: &str) -> serde_json::Result<()> {
        self.entries.insert(serde_json::from_str(key)?, serde_json::from_str(value)?);
        Ok(())
    }

    fn record(&self, key: &str) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(self.entries.get(&serde_json::from_str(key)?))
    }
}

/// Tables with the names that they are stored under.
pub type NamedTables<'a> = Vec<(&'static str, &'a mut dyn StoredTable)>;

#[derive(Default)]
pub struct Tables {
    /// By name, in lower case.
    pub accounts: TrackedMap<Key, Account>,
    pub address_bans: TrackedMap<IpNet, Ban>,
    pub ledger: Ledger,
    pub cluster: cluster::Tables,
    pub contact: contact::Tables,
    pub mail: mail::Tables,
    pub rosters: speech::Rosters,
    pub pages: pages::Tables,
    pub boards: boards::Tables,
    pub guilds: guilds::Tables,
    pub parties: parties::Tables,
    pub land: land::Tables,
    pub staff_templates: staff_templates::Tables,
    pub spawning: spawning::Tables,
    pub schedules: schedules::Tables,
    pub goods: goods::Tables,
    pub kingdoms: kingdoms::Tables,

    pub missions: missions::Tables,
    pub market: market::Tables,
    pub servants: servants::Tables,
    pub allowances: allowances::Tables,
    pub litter: litter::Tables,
    pub dues: dues::Tables,
    pub voyages: voyages::Tables,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        let own: NamedTables = vec![("accounts", &mut self.accounts), ("address_bans", &mut self.address_bans)];
        let of_rules = [
            self.ledger.named(),
            self.cluster.named(),
            self.contact.named(),
            self.mail.named(),
            self.pages.named(),
            self.boards.named(),
            self.guilds.named(),
            self.land.named(),
            self.staff_templates.named(),
            self.spawning.named(),
            self.schedules.named(),
            self.goods.named(),
            self.kingdoms.named(),
            self.missions.named(),
            self.market.named(),
            self.servants.named(),
            self.allowances.named(),
            self.litter.named(),
            self.dues.named(),
        ];
        own.into_iter().chain(of_rules.into_iter().flatten()).collect()
    }
}
