//! A cluster's database in memory. A copy of it is a backup, or a transaction that can be dropped.

use std::collections::BTreeMap;

use liegeward_core::{
    model::{Key, WallTime},
    rules::cluster::{
        Addresses, DatabaseResult, Realm,
        state::{Cursor, Json, Tally},
        storage::{ClusterHeader, Heartbeat, JournalEntry, RealmRow, RecordChange, Storage},
    },
};

#[derive(Clone)]
pub struct Memory {
    pub now: WallTime,
    pub realms: BTreeMap<Key, RealmRow>,
    pub journals: BTreeMap<(Key, u64), (WallTime, JournalEntry)>,
    pub records: BTreeMap<(Key, String), StoredRecord>,
    header: ClusterHeader,
}

#[derive(Clone)]
pub struct StoredRecord {
    value: Option<Json>,
    revision: Option<u64>,
    written: WallTime,
}

impl Memory {
    pub fn new() -> Memory {
        Memory {
            now: WallTime::MANUAL_START,
            realms: BTreeMap::new(),
            journals: BTreeMap::new(),
            records: BTreeMap::new(),
            header: ClusterHeader { id: "memory".into(), revision: 0, pruned_revision: 0 },
        }
    }

    pub fn note_heartbeat(&mut self, realm: &str, heartbeat: &Heartbeat) {
        if let Some(row) = self.realms.get_mut(realm) {
            (row.cursor, row.tally) = (heartbeat.cursor, heartbeat.tally);
            row.realm.addresses = heartbeat.addresses.clone();
            (row.realm.players, row.realm.unsent) = (heartbeat.players, heartbeat.unsent);
            (row.realm.is_up, row.realm.last_heartbeat) = (true, self.now);
        }
    }

    fn journal(&self, realm: &str, after: u64) -> impl Iterator<Item = (u64, &JournalEntry)> {
        let entries = self.journals.range((Key::from(realm), after + 1)..=(Key::from(realm), u64::MAX));
        entries.map(|((_, number), (_, entry))| (*number, entry))
    }

    fn row(&mut self, realm: &str) -> &mut RealmRow {
        self.realms.get_mut(realm).expect("there is no such realm")
    }
}

impl Storage for Memory {
    fn now(&self) -> WallTime {
        self.now
    }

    fn header(&mut self) -> DatabaseResult<ClusterHeader> {
        Ok(self.header.clone())
    }

    fn realms(&mut self) -> DatabaseResult<Vec<RealmRow>> {
        for row in self.realms.values_mut() {
            row.realm.unread = row.head.saturating_sub(row.cursor.applied);
        }
        Ok(self.realms.values().cloned().collect())
    }

    fn add_realm(&mut self, name: &str, world: &str) -> DatabaseResult {
        let realm = Realm {
            name: name.into(),
            addresses: Addresses::default(),
            players: 0,
            is_up: false,
            last_heartbeat: self.now,
            unread: 0,
            unsent: 0,
        };
        let row = RealmRow {
            realm,
            world: world.into(),
            head: 0,
            pruned: 0,
            cursor: Cursor::default(),
            tally: Tally::default(),
        };
        self.realms.insert(name.into(), row);
        Ok(())
    }

    fn remove_realm(&mut self, name: &str) -> DatabaseResult {
        self.realms.remove(name);
        self.journals.retain(|(realm, _), _| realm != name);
        Ok(())
    }

    fn record(&mut self, book: &str, key: &str) -> DatabaseResult<Option<Json>> {
        Ok(self.records.get(&(book.into(), key.into())).and_then(|record| record.value.clone()))
    }

    fn records(&mut self, book: &str, prefix: &str, most: usize) -> DatabaseResult<Vec<(String, Json)>> {
        let from_prefix = self.records.range((Key::from(book), prefix.to_owned())..);
        let matching = from_prefix.take_while(|((own, key), _)| own == book && key.starts_with(prefix));
        Ok(matching.filter_map(|((_, key), record)| Some((key.clone(), record.value.clone()?))).take(most).collect())
    }

    fn set_record(&mut self, book: &str, key: &str, value: Option<Json>, is_copied: bool) -> DatabaseResult {
        self.header.revision += u64::from(is_copied);
        let revision = is_copied.then_some(self.header.revision);
        self.records.insert((book.into(), key.into()), StoredRecord { value, revision, written: self.now });
        Ok(())
    }

    fn changes_after(&mut self, after: u64, most: usize) -> DatabaseResult<Vec<RecordChange>> {
        let mut changes = Vec::new();
        for ((book, key), record) in &self.records {
            if let Some(revision) = record.revision.filter(|&revision| revision > after) {
                changes.push(RecordChange {
                    revision,
                    book: book.clone(),
                    key: key.clone(),
                    value: record.value.clone(),
                });
            }
        }
        changes.sort_by_key(|change| change.revision);
        changes.truncate(most);
        Ok(changes)
    }

    fn append(&mut self, realm: &str, entry: JournalEntry) -> DatabaseResult {
        self.row(realm).head += 1;
        let number = self.row(realm).head;
        self.journals.insert((realm.into(), number), (self.now, entry));
        Ok(())
    }

    fn answered_among(&mut self, realm: &str, ids: &[&str]) -> DatabaseResult<Vec<Key>> {
        let mut answered = Vec::new();
        for (_, entry) in self.journal(realm, 0) {
            if let JournalEntry::Answered { request, .. } = entry
                && ids.contains(&request.id.as_str())
            {
                answered.push(request.id.clone());
            }
        }
        Ok(answered)
    }

    fn entries_after(&mut self, realm: &str, after: u64, most: usize) -> DatabaseResult<Vec<(u64, JournalEntry)>> {
        Ok(self.journal(realm, after).take(most).map(|(number, entry)| (number, entry.clone())).collect())
    }

    fn prune_journal(&mut self, realm: &str, up_to: u64, before: WallTime) -> DatabaseResult {
        for number in self.row(realm).pruned + 1..=up_to {
            let key = (Key::from(realm), number);
            if self.journals[&key].0 >= before {
                break;
            }
            self.journals.remove(&key);
            self.row(realm).pruned = number;
        }
        Ok(())
    }

    fn prune_removed(&mut self, up_to: u64, before: WallTime) -> DatabaseResult {
        let pruned = &mut self.header.pruned_revision;
        self.records.retain(|_, record| {
            let revision = record.revision.unwrap_or(0);
            let goes = record.value.is_none() && revision <= up_to && record.written < before;
            if goes {
                *pruned = revision.max(*pruned);
            }
            !goes
        });
        Ok(())
    }
}
