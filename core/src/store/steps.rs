//! The journal of where mobiles walked to. All the steps of a checkpoint are one row, so a step costs a few bytes and no
//! lookup in the database.

use rusqlite::Connection;
use rustc_hash::FxHashMap;

use crate::{
    model::{Direction, Facet, MobileId, Position},
    world::MobileMove,
};

const RECORD_BYTES: usize = 11;
/// In place of a facing: the mobile's own record is newer than its steps so far.
const OUTDATED: u8 = 0xFF;
/// The journal is rewritten once it holds this many records for each that still counts.
const MAX_RECORDS_PER_WALKER: usize = 32;

/// For each mobile, its last step, or `None` where its whole record has been written since.
pub(super) type Moves = FxHashMap<MobileId, Option<MobileMove>>;

#[derive(Default)]
pub(super) struct MoveJournal {
    latest: FxHashMap<MobileId, MobileMove>,
    journalled: usize,
}

impl MoveJournal {
    /// Takes in one row of the journal. `None` if it is no such row.
    pub fn replay(&mut self, row: &[u8]) -> Option<()> {
        let (records, []) = row.as_chunks::<RECORD_BYTES>() else { return None };
        for record in records {
            let (id, step) = decode(record)?;
            self.note(id, step);
        }
        self.journalled += records.len();
        Some(())
    }

    pub fn latest(&self, id: MobileId) -> Option<&MobileMove> {
        self.latest.get(&id)
    }

    /// Adds a row. If the transaction then fails, `write_anew` has to come next.
    pub fn append(&mut self, connection: &Connection, moves: &Moves) -> rusqlite::Result<()> {
        let news = moves.iter().filter(|&(&id, &step)| self.note(id, step));
        let row: Vec<_> = news.map(|(&id, &step)| encode(id, step)).collect();
        if self.journalled > MAX_RECORDS_PER_WALKER * self.latest.len() {
            return self.write_anew(connection);
        }
        self.insert(connection, &row)
    }

    /// Replaces the journal by one row of what still counts.
    pub fn write_anew(&mut self, connection: &Connection) -> rusqlite::Result<()> {
        connection.execute("DELETE FROM steps", [])?;
        self.journalled = 0;
        let row: Vec<_> = self.latest.iter().map(|(&id, &step)| encode(id, Some(step))).collect();
        self.insert(connection, &row)
    }

    /// Whether the journal needs a record of it.
    fn note(&mut self, id: MobileId, step: Option<MobileMove>) -> bool {
        match step {
            Some(step) => self.latest.insert(id, step) != Some(step),
            None => self.latest.remove(&id).is_some(),
        }
    }

    fn insert(&mut self, connection: &Connection, row: &[[u8; RECORD_BYTES]]) -> rusqlite::Result<()> {
        if !row.is_empty() {
            connection.prepare_cached("INSERT INTO steps (records) VALUES (?)")?.execute([row.as_flattened()])?;
            self.journalled += row.len();
        }
        Ok(())
    }
}

fn encode(id: MobileId, step: Option<MobileMove>) -> [u8; RECORD_BYTES] {
    let (at, facing) = step.map_or((Position::default(), OUTDATED), |step| (step.position, step.facing as u8));
    let ([a, b, c, d], [x0, x1], [y0, y1]) = (id.0.to_le_bytes(), at.x.to_le_bytes(), at.y.to_le_bytes());
    [a, b, c, d, at.facet as u8, x0, x1, y0, y1, at.z.cast_unsigned(), facing]
}

fn decode(record: &[u8; RECORD_BYTES]) -> Option<(MobileId, Option<MobileMove>)> {
    let &[a, b, c, d, facet, x0, x1, y0, y1, z, facing] = record;
    let id = MobileId(u32::from_le_bytes([a, b, c, d]));
    let facet = *[Facet::Felucca, Facet::Trammel].get(usize::from(facet))?;
    let position = Position::new(facet, u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1]), z.cast_signed());
    Some((id, (facing != OUTDATED).then(|| MobileMove { id, position, facing: Direction::from_bits(facing) })))
}
