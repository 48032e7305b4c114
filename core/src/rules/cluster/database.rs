//! The cluster's database as a request sees it while it is decided.

use super::{
    kinds::{self, RealmMessage, Record},
    state::{CharacterEntry, Payload, Realm},
    storage::{DatabaseResult, JournalEntry, RealmRow, Storage},
};
use crate::model::{Key, WallTime};

/// As many as there are.
pub const ALL: usize = i32::MAX as usize;

pub struct Database<'a> {
    pub(super) storage: &'a mut dyn Storage,
    sender: Key,
}

impl<'a> Database<'a> {
    pub fn new(storage: &'a mut dyn Storage, sender: &str) -> Database<'a> {
        Database { storage, sender: sender.into() }
    }

    /// The realm that asks.
    pub fn sender(&self) -> &Key {
        &self.sender
    }

    pub fn now(&self) -> WallTime {
        self.storage.now()
    }

    /// `None` if it is unknown or retired.
    pub fn realm(&mut self, name: &str) -> DatabaseResult<Option<Realm>> {
        Ok(self.row(name)?.map(|row| row.realm))
    }

    pub fn realms(&mut self) -> DatabaseResult<Vec<Realm>> {
        Ok(self.storage.realms()?.into_iter().map(|row| row.realm).collect())
    }

    pub(super) fn row(&mut self, name: &str) -> DatabaseResult<Option<RealmRow>> {
        Ok(self.storage.realms()?.into_iter().find(|row| row.realm.name.eq_ignore_ascii_case(name)))
    }

    pub fn get<R: Record>(&mut self, key: &str) -> DatabaseResult<Option<R>> {
        match self.storage.record(R::BOOK, key)? {
            Some(json) => Ok(Some(serde_json::from_str(&json)?)),
            None => Ok(None),
        }
    }

    /// By key, in byte order.
    pub fn list<R: Record>(&mut self, prefix: &str, most: usize) -> DatabaseResult<Vec<(String, R)>> {
        let mut records = Vec::new();
        for (key, json) in self.storage.records(R::BOOK, prefix, most.min(ALL))? {
            records.push((key, serde_json::from_str(&json)?));
        }
        Ok(records)
    }

    pub fn put<R: Record>(&mut self, key: &str, record: &R) -> DatabaseResult {
        self.storage.set_record(R::BOOK, key, Some(kinds::encode(record)?), R::IS_COPIED)
    }

    pub fn remove<R: Record>(&mut self, key: &str) -> DatabaseResult {
        self.storage.set_record(R::BOOK, key, None, R::IS_COPIED)
    }

    pub fn post<M: RealmMessage>(&mut self, realm: &str, message: &M) -> DatabaseResult {
        self.post_payload(realm, kinds::payload(M::KIND, M::VERSION, message)?)
    }

    /// To the realm that holds the character. For one at sea, it comes after the arrival.
    pub fn post_to_character<M: RealmMessage>(&mut self, name: &str, message: &M) -> DatabaseResult {
        self.post_payload_to_character(name, kinds::payload(M::KIND, M::VERSION, message)?)
    }

    fn post_payload(&mut self, realm: &str, message: Payload) -> DatabaseResult {
        match self.realm(realm)? {
            Some(realm) => self.storage.append(&realm.name, JournalEntry::Message(message)),
            None => self.give_back(&message),
        }
    }

    pub(super) fn post_payload_to_character(&mut self, name: &str, message: Payload) -> DatabaseResult {
        match self.get::<CharacterEntry>(&name.to_lowercase())? {
            Some(character) => self.post_payload(&character.realm, message),
            None => self.give_back(&message),
        }
    }

    pub(super) fn give_back(&mut self, message: &Payload) -> DatabaseResult {
        (kinds::message_handlers(message)?.undeliverable)(self, &message.body)
    }

    /// The messages of one kind that are not known to be on that realm's disk. It may have applied them all the same.
    pub fn unread<M: RealmMessage>(&mut self, realm: &str) -> DatabaseResult<Vec<M>> {
        let mut unread = Vec::new();
        for message in self.unread_payloads(realm)? {
            if message.kind == M::KIND {
                unread.push(serde_json::from_str(&message.body)?);
            }
        }
        Ok(unread)
    }

    pub(super) fn unread_payloads(&mut self, realm: &str) -> DatabaseResult<Vec<Payload>> {
        let mut unread = Vec::new();
        let Some(row) = self.row(realm)? else { return Ok(unread) };
        for (_, entry) in self.storage.entries_after(&row.realm.name, row.cursor.applied, ALL)? {
            if let JournalEntry::Message(message) = entry {
                unread.push(message);
            }
        }
        Ok(unread)
    }
}
