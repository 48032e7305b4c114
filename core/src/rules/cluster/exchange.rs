//! The database's half of the protocol. Each function is one transaction.

use std::time::Duration;

use super::{
    database::Database,
    inputs::Input,
    kinds,
    state::{Cursor, Identity, QueuedRequest},
    storage::{DatabaseError, DatabaseResult, JournalEntry, RealmRow, Storage},
};

const ENTRIES_AT_ONCE: usize = 64;
const CHANGES_AT_ONCE: usize = 512;

/// Decides each request that the journal does not answer yet, in order.
pub fn decide(storage: &mut dyn Storage, identity: &Identity, requests: &[QueuedRequest]) -> DatabaseResult {
    own_row(&storage.realms()?, identity)?;
    let ids: Vec<&str> = requests.iter().map(|request| request.id.as_str()).collect();
    let answered = storage.answered_among(&identity.realm, &ids)?;
    for request in requests.iter().filter(|request| !answered.contains(&request.id)) {
        let decide = kinds::request_handlers(&request.payload)?.decide;
        let answer = decide(&mut Database::new(storage, &identity.realm), &request.payload.body)?;
        storage.append(&identity.realm, JournalEntry::Answered { request: request.clone(), answer })?;
    }
    Ok(())
}

/// Some of what follows a world's cursor. It must read one snapshot of the database.
pub fn download(storage: &mut dyn Storage, identity: &Identity, from: Cursor) -> DatabaseResult<Vec<Input>> {
    let rows = check_cursor(storage, identity, from)?;
    let mut inputs = Vec::new();
    let mut reached = from;
    let changes = storage.changes_after(from.revision, CHANGES_AT_ONCE)?;
    let mut is_all = changes.len() < CHANGES_AT_ONCE;
    for change in changes {
        kinds::record_handler(&change.book)?;
        let after_revision = std::mem::replace(&mut reached.revision, change.revision);
        inputs.push(Input::Change { after_revision, change });
    }
    // An entry may count on the records that were written before it.
    if is_all {
        let entries = storage.entries_after(&identity.realm, from.applied, ENTRIES_AT_ONCE)?;
        is_all = entries.len() < ENTRIES_AT_ONCE;
        for (number, entry) in entries {
            check_is_known(&entry)?;
            reached.applied = number;
            inputs.push(Input::Entry { number, entry });
        }
    }
    let realms = rows.into_iter().map(|row| row.realm).collect();
    inputs.push(Input::Report { now: storage.now(), realms, end: is_all.then_some(reached) });
    Ok(inputs)
}

fn check_is_known(entry: &JournalEntry) -> DatabaseResult {
    match entry {
        JournalEntry::Message(message) => kinds::message_handlers(message).map(drop),
        JournalEntry::Answered { request, .. } => kinds::request_handlers(&request.payload).map(drop),
    }
}

/// Refuses a world that the database can no longer bring up to date. Returns the realms.
pub fn check_cursor(storage: &mut dyn Storage, identity: &Identity, at: Cursor) -> DatabaseResult<Vec<RealmRow>> {
    let (header, rows) = (storage.header()?, storage.realms()?);
    let (row, name) = (own_row(&rows, identity)?, &identity.realm);
    let known_revision = identity.admission.as_ref().map_or(header.revision, |admission| admission.revision);
    if at.applied < row.pruned || at.revision.max(known_revision) < header.pruned_revision {
        return Err(DatabaseError(format!(
            "this world of the realm {name} is older than what the cluster keeps (cluster.log_days); \
             restore a newer backup"
        )));
    }
    if at.applied > row.head || at.revision > header.revision {
        return Err(DatabaseError(format!(
            "the cluster's database is older than the world of the realm {name}; restore the realm from a backup \
             that was made before the database's"
        )));
    }
    Ok(rows)
}

pub fn own_row<'a>(rows: &'a [RealmRow], identity: &Identity) -> DatabaseResult<&'a RealmRow> {
    let name = &identity.realm;
    match rows.iter().find(|row| row.realm.name == *name) {
        Some(row) if row.world == identity.world => Ok(row),
        Some(_) => Err(DatabaseError(format!("the realm {name} is another world; choose another cluster.realm"))),
        None => Err(DatabaseError(format!("the realm {name} has been retired from this cluster"))),
    }
}

/// Drops what is both read and older than any backup that may be restored.
pub fn prune(storage: &mut dyn Storage, kept_for: Duration) -> DatabaseResult {
    let (rows, before) = (storage.realms()?, storage.now().minus(kept_for));
    for row in &rows {
        storage.prune_journal(&row.realm.name, row.cursor.applied, before)?;
    }
    let read_by_all = rows.iter().map(|row| row.cursor.revision).min().unwrap_or(0);
    storage.prune_removed(read_by_all, before)
}
