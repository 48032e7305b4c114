//! Reading a whole stored world.

use std::{error::Error, path::Path, sync::Arc};

use rusqlite::{Connection, Row};
use serde::de::DeserializeOwned;

use super::{StoreError, database, steps::MoveJournal};
use crate::{
    content::Content,
    model::{Mobile, Tables},
    world::{StoredWorld, World},
};

const MAX_FAULTS_SHOWN: usize = 20;

/// The world in a database or a backup, after a check of every page. A server may be running on it.
pub fn inspect(path: &Path, content: &Arc<Content>) -> Result<Option<World>, StoreError> {
    let connection = database::open_migrated(path)?;
    let verdict = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
    match verdict.map_err(StoreError::database(path))?.as_str() {
        "ok" => Ok(read(&connection, path, content)?.map(|(world, _)| world)),
        fault => Err(StoreError::damaged(path, fault)),
    }
}

/// `None` if nothing was ever committed.
pub(super) fn read(
    connection: &Connection,
    path: &Path,
    content: &Arc<Content>,
) -> Result<Option<(World, MoveJournal)>, StoreError> {
    let one_checkpoint = connection.unchecked_transaction().map_err(StoreError::database(path))?;
    match read_records(&one_checkpoint, path)? {
        Some((stored, moves)) => Ok(Some((restore(stored, path, content)?, moves))),
        None => Ok(None),
    }
}

/// Within the caller's transaction.
pub(super) fn read_records(
    connection: &Connection,
    path: &Path,
) -> Result<Option<(StoredWorld, MoveJournal)>, StoreError> {
    let reader = TableReader { connection, path };
    let (mobiles, items) = (reader.records("mobiles")?, reader.records("items")?);
    let Some(header) = reader.records("header")?.pop() else {
        let is_new = mobiles.is_empty() && items.is_empty();
        return if is_new { Ok(None) } else { Err(StoreError::damaged(path, "its header is missing")) };
    };
    let mut stored = StoredWorld { header, mobiles, items, tables: reader.tables()? };
    let moves = reader.steps(&mut stored.mobiles)?;
    Ok(Some((stored, moves)))
}

pub(super) fn restore(stored: StoredWorld, path: &Path, content: &Arc<Content>) -> Result<World, StoreError> {
    World::restore(content.clone(), stored).map_err(|faults| {
        let shown = faults[..faults.len().min(MAX_FAULTS_SHOWN)].join("\n  ");
        StoreError::damaged(path, format!("{} of its references lead nowhere\n  {shown}", faults.len()))
    })
}

struct TableReader<'a> {
    connection: &'a Connection,
    path: &'a Path,
}

impl TableReader<'_> {
    /// A row that `read` refuses is damage, and is named in the error.
    fn each_row(
        &self,
        table: &str,
        mut read: impl FnMut(&Row) -> Result<(), Box<dyn Error>>,
    ) -> Result<(), StoreError> {
        let failed = StoreError::database(self.path);
        let select = format!("SELECT rowid, * FROM {table} ORDER BY rowid");
        let mut statement = self.connection.prepare(&select).map_err(&failed)?;
        let mut rows = statement.query([]).map_err(&failed)?;
        while let Some(row) = rows.next().map_err(&failed)? {
            if let Err(cause) = read(row) {
                let number: i64 = row.get(0).map_err(&failed)?;
                return Err(StoreError::damaged(self.path, format!("row {number} of `{table}`: {cause}")));
            }
        }
        Ok(())
    }

    fn records<T: DeserializeOwned>(&self, table: &str) -> Result<Vec<T>, StoreError> {
        let mut records = Vec::new();
        self.each_row(table, |row| {
            records.push(serde_json::from_str(row.get_ref(2)?.as_str()?)?);
            Ok(())
        })?;
        Ok(records)
    }

    /// The entries of a table that the world no longer has stay in the database, unread.
    fn tables(&self) -> Result<Tables, StoreError> {
        let mut tables = Tables::default();
        let mut named = tables.named();
        self.each_row("entries", |row| {
            let name = row.get_ref(1)?.as_str()?;
            if let Some((_, table)) = named.iter_mut().find(|(own, _)| *own == name) {
                table.load(row.get_ref(2)?.as_str()?, row.get_ref(3)?.as_str()?)?;
            }
            Ok(())
        })?;
        Ok(tables)
    }

    /// Moves each mobile to where it last stepped.
    fn steps(&self, mobiles: &mut [Mobile]) -> Result<MoveJournal, StoreError> {
        let mut steps = MoveJournal::default();
        self.each_row("steps", |row| Ok(steps.replay(row.get_ref(2)?.as_blob()?).ok_or("these are not steps")?))?;
        for mobile in mobiles {
            if let Some(step) = steps.latest(mobile.id) {
                (mobile.position, mobile.facing) = (step.position, step.facing);
            }
        }
        Ok(steps)
    }
}
