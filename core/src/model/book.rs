//! Stored records that belong to the world rather than to one mobile or item.

use std::{
    borrow::Borrow,
    collections::{BTreeMap, BTreeSet},
    ops::Deref,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Account, EntityId, ItemId, Key, Position, Time, goods, kingdoms, market, missions, servants, spawning};

/// A sorted map that remembers which entries changed, so that only those are stored. Read it as a `BTreeMap`.
pub struct Book<K, V> {
    entries: BTreeMap<K, V>,
    changed: BTreeSet<K>,
}

impl<K: Ord + Clone, V> Book<K, V> {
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

impl<K, V> Default for Book<K, V> {
    fn default() -> Self {
        Book { entries: BTreeMap::new(), changed: BTreeSet::new() }
    }
}

impl<K, V> Deref for Book<K, V> {
    type Target = BTreeMap<K, V>;
    fn deref(&self) -> &BTreeMap<K, V> {
        &self.entries
    }
}

/// A copy of one entry, to be encoded off the world's thread.
pub trait Record: Send {
    fn encode(&self) -> serde_json::Result<String>;
}

impl<T: Serialize + Send> Record for T {
    fn encode(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }
}

/// What the store needs of a book. Keys and values travel as JSON.
pub trait AnyBook {
    /// Each changed key, with its value unless it was removed.
    fn take_changes(&mut self, each: &mut dyn FnMut(String, Option<Box<dyn Record>>));
    fn load(&mut self, key: &str, value: &str) -> serde_json::Result<()>;
}

impl<K, V> AnyBook for Book<K, V>
where
    K: Ord + Serialize + DeserializeOwned,
    V: Clone + Send + Serialize + DeserializeOwned + 'static,
{
    fn take_changes(&mut self, each: &mut dyn FnMut(String, Option<Box<dyn Record>>)) {
        for key in std::mem::take(&mut self.changed) {
            let value = self.entries.get(&key).map(|value| Box::new(value.clone()) as Box<dyn Record>);
            each(serde_json::json!(key).to_string(), value);
        }
    }

    fn load(&mut self, key: &str, value: &str) -> serde_json::Result<()> {
        self.entries.insert(serde_json::from_str(key)?, serde_json::from_str(value)?);
        Ok(())
    }
}

/// Books with the names that they are stored under.
pub type Shelf<'a> = Vec<(&'static str, &'a mut dyn AnyBook)>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SpawnState {
    pub next: Time,
    /// What a region of items has put down, and where. One that has been moved counts no more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<(ItemId, Position)>,
}

#[derive(Default)]
pub struct Books {
    /// By name, in lower case.
    pub accounts: Book<Key, Account>,
    pub spawns: Book<Key, SpawnState>,
    /// What stands for each fixture of the templates.
    pub fixtures: Book<Key, EntityId>,
    pub spawning: spawning::Books,
    pub goods: goods::Books,
    pub kingdoms: kingdoms::Books,

    pub missions: missions::Books,
    pub market: market::Books,
    pub servants: servants::Books,
}

impl Books {
    pub fn shelf(&mut self) -> Shelf<'_> {
        let own: Shelf =
            vec![("accounts", &mut self.accounts), ("spawns", &mut self.spawns), ("fixtures", &mut self.fixtures)];
        let subjects = [
            self.spawning.shelf(),
            self.goods.shelf(),
            self.kingdoms.shelf(),
            self.missions.shelf(),
            self.market.shelf(),
            self.servants.shelf(),
        ];
        own.into_iter().chain(subjects.into_iter().flatten()).collect()
    }
}
