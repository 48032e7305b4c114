//! The core's `Storage`, as one PostgreSQL transaction.
//!
//! Transactions that write hold one lock for the whole cluster, so it pays to keep them short: what they write is
//! gathered, and sent in a few statements.

use std::collections::{BTreeMap, BTreeSet};

use liegeward_core::{
    model::{Key, WallTime},
    rules::cluster::{
        DatabaseError, DatabaseResult, Realm,
        state::Json,
        storage::{ClusterHeader, Heartbeat, JournalEntry, RealmRow, RecordChange, Storage},
    },
};
use tokio_postgres::Row;

use crate::{
    connection::Connection,
    notifications::{EVERY_REALM, Listener},
};

/// The lock's key is "LIEG" in ASCII.
pub const BEGIN_WRITING: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(1279870279)";
pub const BEGIN_READING: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
/// The first key of the advisory lock on a realm's name. The second is the name's hash.
pub const REALM_LOCKS: i32 = 1_279_870_279;

/// A realm is up while it holds the lock on its name, and has been heard from this lately.
const SILENCE_SECONDS: i64 = 10;
/// For each realm, so that pruning never holds the cluster up for long.
const PRUNED_AT_ONCE: i64 = 20_000;

pub struct Transaction<'a> {
    connection: &'a mut Connection,
    now: WallTime,
    header: ClusterHeader,
    first_revision: u64,
    realms: Option<Vec<RealmRow>>,
    unsent_records: BTreeMap<(String, String), UnsentRecord>,
    unsent_entries: Vec<(Key, u64, JournalEntry)>,
    /// The realms whose journals have grown.
    posted_to: BTreeSet<Key>,
}

struct UnsentRecord {
    value: Option<Json>,
    revision: Option<u64>,
}

impl<'a> Transaction<'a> {
    pub fn begin(connection: &'a mut Connection, how: &str) -> DatabaseResult<Transaction<'a>> {
        connection.execute(how)?;
        let sql = "SELECT floor(extract(epoch FROM clock_timestamp()))::bigint, id, revision, pruned_revision \
                   FROM liegeward.cluster";
        let row = connection.query_one(sql, &[])?;
        let header = ClusterHeader { id: key(&row, 1), revision: number(&row, 2), pruned_revision: number(&row, 3) };
        Ok(Transaction {
            connection,
            now: WallTime(row.get(0)),
            first_revision: header.revision,
            header,
            realms: None,
            unsent_records: BTreeMap::new(),
            unsent_entries: Vec::new(),
            posted_to: BTreeSet::new(),
        })
    }

    pub fn commit(mut self, listener: &Listener) -> DatabaseResult {
        self.send_records()?;
        self.send_entries()?;
        let mut woken: Vec<&str> = self.posted_to.iter().map(Key::as_str).collect();
        if self.header.revision != self.first_revision {
            self.connection.query("UPDATE liegeward.cluster SET revision = $1", &[&(self.header.revision as i64)])?;
            woken = vec![EVERY_REALM];
        }
        listener.wake_others(self.connection, &woken)?;
        self.connection.execute("COMMIT")
    }

    fn send_records(&mut self) -> DatabaseResult {
        let records = std::mem::take(&mut self.unsent_records);
        if records.is_empty() {
            return Ok(());
        }
        let books: Vec<&str> = records.keys().map(|(book, _)| book.as_str()).collect();
        let keys: Vec<&str> = records.keys().map(|(_, key)| key.as_str()).collect();
        let values: Vec<Option<&str>> = records.values().map(|record| record.value.as_deref()).collect();
        let revisions: Vec<Option<i64>> = records.values().map(|it| it.revision.map(|number| number as i64)).collect();
        let sql = "INSERT INTO liegeward.records (book, key, value, revision) \
                   SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::bigint[]) \
                   ON CONFLICT (book, key) DO UPDATE \
                   SET value = excluded.value, revision = excluded.revision, written_at = now()";
        self.connection.query(sql, &[&books, &keys, &values, &revisions]).map(drop)
    }

    fn send_entries(&mut self) -> DatabaseResult {
        let unsent = std::mem::take(&mut self.unsent_entries);
        if unsent.is_empty() {
            return Ok(());
        }
        let (mut realms, mut numbers, mut ids, mut entries) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (realm, number, entry) in &unsent {
            realms.push(realm.as_str());
            numbers.push(*number as i64);
            ids.push(match entry {
                JournalEntry::Answered { request, .. } => Some(request.id.as_str()),
                JournalEntry::Message(_) => None,
            });
            entries.push(serde_json::to_string(entry)?);
        }
        let sql = "WITH added AS (INSERT INTO liegeward.journal (realm, number, request_id, entry) \
                       SELECT * FROM unnest($1::text[], $2::bigint[], $3::text[], $4::text[]) RETURNING realm, number) \
                   UPDATE liegeward.realms SET head = last \
                   FROM (SELECT realm, max(number) AS last FROM added GROUP BY realm) AS heads WHERE name = realm";
        self.connection.query(sql, &[&realms, &numbers, &ids, &entries]).map(drop)
    }

    fn realm_rows(&mut self) -> DatabaseResult<&mut Vec<RealmRow>> {
        if self.realms.is_none() {
            self.send_entries()?;
            let sql = "SELECT name, world, head, pruned, heartbeat, floor(extract(epoch FROM heard_at))::bigint, \
                           hashtext(name)::oid IN (SELECT objid FROM pg_locks \
                               WHERE locktype = 'advisory' AND classid = $1::integer::oid AND objsubid = 2 AND granted \
                               AND database = (SELECT oid FROM pg_database WHERE datname = current_database())) \
                       FROM liegeward.realms ORDER BY name";
            let rows = self.connection.query(sql, &[&REALM_LOCKS])?;
            self.realms = Some(rows.iter().map(|row| realm_row(row, self.now)).collect::<DatabaseResult<_>>()?);
        }
        Ok(self.realms.get_or_insert_default())
    }
}

fn realm_row(row: &Row, now: WallTime) -> DatabaseResult<RealmRow> {
    let Heartbeat { addresses, players, unsent, cursor, tally } = serde_json::from_str(row.get(4))?;
    let (head, last_heartbeat, holds_lock) = (number(row, 2), WallTime(row.get(5)), row.get::<_, bool>(6));
    let is_up = holds_lock && now.0 - last_heartbeat.0 <= SILENCE_SECONDS;
    let unread = head.saturating_sub(cursor.applied);
    let realm = Realm { name: key(row, 0), addresses, players, is_up, last_heartbeat, unread, unsent };
    Ok(RealmRow { realm, world: key(row, 1), head, pruned: number(row, 3), cursor, tally })
}

fn key(row: &Row, column: usize) -> Key {
    row.get::<_, &str>(column).into()
}

fn number(row: &Row, column: usize) -> u64 {
    row.get::<_, i64>(column) as u64
}

/// PostgreSQL's text holds no NUL, and a request that it refused would block all those behind it.
fn without_nul(key: &str) -> String {
    key.replace('\0', "\u{FFFD}")
}

/// A heartbeat takes no lock, and does not wait for the disk: one that is lost only delays pruning.
pub fn note_heartbeat(connection: &mut Connection, realm: &str, heartbeat: &Heartbeat) -> DatabaseResult {
    let sql = "UPDATE liegeward.realms SET heartbeat = $2, heard_at = now() \
               WHERE name = $1 AND set_config('synchronous_commit', 'off', true) = 'off'";
    connection.query(sql, &[&realm, &serde_json::to_string(heartbeat)?]).map(drop)
}

impl Storage for Transaction<'_> {
    fn now(&self) -> WallTime {
        self.now
    }

    fn header(&mut self) -> DatabaseResult<ClusterHeader> {
        Ok(self.header.clone())
    }

    fn realms(&mut self) -> DatabaseResult<Vec<RealmRow>> {
        Ok(self.realm_rows()?.clone())
    }

    fn add_realm(&mut self, name: &str, world: &str) -> DatabaseResult {
        self.realms = None;
        self.connection.query("INSERT INTO liegeward.realms (name, world) VALUES ($1, $2)", &[&name, &world]).map(drop)
    }

    fn remove_realm(&mut self, name: &str) -> DatabaseResult {
        self.send_entries()?;
        self.realms = None;
        self.connection.query("DELETE FROM liegeward.journal WHERE realm = $1", &[&name])?;
        self.connection.query("DELETE FROM liegeward.realms WHERE name = $1", &[&name]).map(drop)
    }

    fn record(&mut self, book: &str, key: &str) -> DatabaseResult<Option<Json>> {
        let place = (book.to_owned(), without_nul(key));
        if let Some(unsent) = self.unsent_records.get(&place) {
            return Ok(unsent.value.clone());
        }
        let sql = "SELECT value FROM liegeward.records WHERE book = $1 AND key = $2 AND value IS NOT NULL";
        Ok(self.connection.query(sql, &[&place.0, &place.1])?.pop().map(|row| row.get::<_, &str>(0).into()))
    }

    fn records(&mut self, book: &str, prefix: &str, most: usize) -> DatabaseResult<Vec<(String, Json)>> {
        self.send_records()?;
        let sql = "SELECT key, value FROM liegeward.records \
                   WHERE book = $1 AND key >= $2 AND key < $3 AND value IS NOT NULL ORDER BY key LIMIT $4";
        let first = without_nul(prefix);
        let end = format!("{first}{}", char::MAX);
        let rows = self.connection.query(sql, &[&book, &first, &end, &(most as i64)])?;
        Ok(rows.iter().map(|row| (row.get(0), row.get::<_, &str>(1).into())).collect())
    }

    fn set_record(&mut self, book: &str, key: &str, value: Option<Json>, is_copied: bool) -> DatabaseResult {
        self.header.revision += u64::from(is_copied);
        let revision = is_copied.then_some(self.header.revision);
        self.unsent_records.insert((book.to_owned(), without_nul(key)), UnsentRecord { value, revision });
        Ok(())
    }

    fn changes_after(&mut self, revision: u64, most: usize) -> DatabaseResult<Vec<RecordChange>> {
        if revision >= self.header.revision {
            return Ok(Vec::new());
        }
        self.send_records()?;
        let sql = "SELECT revision, book, key, value FROM liegeward.records \
                   WHERE revision > $1 ORDER BY revision LIMIT $2";
        let mut changes = Vec::new();
        for row in self.connection.query(sql, &[&(revision as i64), &(most as i64)])? {
            let value = row.get::<_, Option<&str>>(3).map(Json::from);
            changes.push(RecordChange { revision: number(&row, 0), book: key(&row, 1), key: row.get(2), value });
        }
        Ok(changes)
    }

    fn append(&mut self, realm: &str, entry: JournalEntry) -> DatabaseResult {
        let row = self.realm_rows()?.iter_mut().find(|row| row.realm.name == realm);
        let row = row.ok_or_else(|| DatabaseError(format!("there is no realm {realm}")))?;
        row.head += 1;
        let number = row.head;
        self.unsent_entries.push((realm.into(), number, entry));
        self.posted_to.insert(realm.into());
        Ok(())
    }

    fn answered_among(&mut self, realm: &str, ids: &[&str]) -> DatabaseResult<Vec<Key>> {
        self.send_entries()?;
        let sql = "SELECT id FROM unnest($2::text[]) AS id, \
                   LATERAL (SELECT FROM liegeward.journal WHERE realm = $1 AND request_id = id LIMIT 1) AS answer";
        Ok(self.connection.query(sql, &[&realm, &ids])?.iter().map(|row| key(row, 0)).collect())
    }

    fn entries_after(&mut self, realm: &str, after: u64, most: usize) -> DatabaseResult<Vec<(u64, JournalEntry)>> {
        let mut entries = Vec::new();
        if !self.realm_rows()?.iter().any(|row| row.realm.name == realm && row.head > after) {
            return Ok(entries);
        }
        self.send_entries()?;
        let sql = "SELECT number, entry FROM liegeward.journal \
                   WHERE realm = $1 AND number > $2 ORDER BY number LIMIT $3";
        for row in self.connection.query(sql, &[&realm, &(after as i64), &(most as i64)])? {
            entries.push((number(&row, 0), serde_json::from_str(row.get(1))?));
        }
        Ok(entries)
    }

    fn prune_journal(&mut self, realm: &str, up_to: u64, before: WallTime) -> DatabaseResult {
        self.realms = None;
        // Up to the first that is too young, so that no gap is left.
        let sql = "WITH oldest AS (SELECT number, written_at FROM liegeward.journal \
                       WHERE realm = $1 AND number <= $2 ORDER BY number LIMIT $4), \
                   last AS (SELECT coalesce(min(number) FILTER (WHERE written_at >= to_timestamp($3::bigint)) - 1, \
                       max(number), 0) AS number FROM oldest), \
                   gone AS (DELETE FROM liegeward.journal WHERE realm = $1 AND number <= (SELECT number FROM last)) \
                   UPDATE liegeward.realms SET pruned = greatest(pruned, (SELECT number FROM last)) WHERE name = $1";
        self.connection.query(sql, &[&realm, &(up_to as i64), &before.0, &PRUNED_AT_ONCE]).map(drop)
    }

    fn prune_removed(&mut self, up_to: u64, before: WallTime) -> DatabaseResult {
        let sql = "WITH gone AS (DELETE FROM liegeward.records WHERE value IS NULL AND coalesce(revision, 0) <= $1 \
                       AND written_at < to_timestamp($2::bigint) RETURNING revision) \
                   UPDATE liegeward.cluster \
                   SET pruned_revision = greatest(pruned_revision, (SELECT max(revision) FROM gone))";
        self.connection.query(sql, &[&(up_to as i64), &before.0]).map(drop)
    }
}
