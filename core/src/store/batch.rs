//! The checkpoints that are not on disk yet, merged so that each entity is written once.

use std::collections::BTreeMap;

use rusqlite::{Connection, ToSql};

use super::steps::{MoveJournal, Moves};
use crate::{
    model::{EntityId, StoredRecord},
    world::{Checkpoint, WorldHeader},
};

#[derive(Default)]
pub(super) struct Batch {
    header: Option<WorldHeader>,
    /// In the order of their ids, which is the order of the tables.
    entities: BTreeMap<EntityId, Option<Box<dyn StoredRecord>>>,
    entries: BTreeMap<(&'static str, String), Option<Box<dyn StoredRecord>>>,
    moves: Moves,
    has_failed: bool,
}

impl Batch {
    pub fn merge(&mut self, changes: Checkpoint) {
        self.header = Some(changes.header);
        self.moves.extend(changes.entities.iter().filter_map(|(id, _)| Some((id.mobile()?, None))));
        self.moves.extend(changes.moved.into_iter().map(|step| (step.id, Some(step))));
        self.entities.extend(changes.entities);
        self.entries.extend(changes.entries.into_iter().map(|(table, key, record)| ((table, key), record)));
    }

    /// One transaction. Returns how many records it wrote. After a failure the batch is still whole.
    pub fn commit(&mut self, connection: &mut Connection, steps: &mut MoveJournal) -> rusqlite::Result<usize> {
        let committed = connection.transaction().and_then(|transaction| {
            self.write(&transaction, steps)?;
            transaction.commit()
        });
        committed.inspect_err(|_| self.has_failed = true)?;
        let written = std::mem::take(self);
        Ok(written.entities.len() + written.entries.len())
    }

    /// Reads the database as it will be once this batch is in it. That takes no room on the disk, which may be full.
    pub fn preview<T>(
        &mut self,
        connection: &mut Connection,
        steps: &mut MoveJournal,
        read: impl FnOnce(&Connection) -> T,
    ) -> rusqlite::Result<T> {
        connection.pragma_update(None, "cache_spill", false)?;
        let seen = connection.transaction().and_then(|never_committed| {
            self.write(&never_committed, steps)?;
            Ok(read(&never_committed))
        });
        self.has_failed = true;
        connection.pragma_update(None, "cache_spill", true)?;
        seen
    }

    fn write(&self, transaction: &Connection, steps: &mut MoveJournal) -> rusqlite::Result<()> {
        let run = |sql, values: &[&dyn ToSql]| transaction.prepare_cached(sql)?.execute(values);
        if let Some(header) = &self.header {
            run("REPLACE INTO header VALUES (0, ?)", &[&encode(header)?])?;
        }
        for (&entity, record) in &self.entities {
            let (replace, delete) = match entity {
                EntityId::Mobile(_) => ("REPLACE INTO mobiles VALUES (?, ?)", "DELETE FROM mobiles WHERE id = ?"),
                EntityId::Item(_) => ("REPLACE INTO items VALUES (?, ?)", "DELETE FROM items WHERE id = ?"),
            };
            match record {
                Some(record) => run(replace, &[&u32::from(entity), &encode(&**record)?])?,
                None => run(delete, &[&u32::from(entity)])?,
            };
        }
        for ((table, key), record) in &self.entries {
            match record {
                Some(record) => run("REPLACE INTO entries VALUES (?, ?, ?)", &[table, key, &encode(&**record)?])?,
                None => run("DELETE FROM entries WHERE book = ? AND key = ?", &[table, key])?,
            };
        }
        steps.append(transaction, &self.moves)?;
        if self.has_failed {
            steps.write_anew(transaction)?;
        }
        Ok(())
    }
}

fn encode(record: &dyn StoredRecord) -> rusqlite::Result<String> {
    record.encode().map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))
}
