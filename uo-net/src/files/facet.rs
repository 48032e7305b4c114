//! The three files of one facet: land, statics, and the index of the statics.

use std::ops::Range;

use bytes::Buf;
use liegeward_core::model::Facet;
use liegeward_core::model::terrain::{Block, Land};

use super::blocks::*;
use super::folder::{DataFile, Folder};
use super::{FileError, uop};
use crate::wire::{LAND_BYTES, STATIC_BYTES};

/// The map was 6144 tiles wide before it grew to the east.
const NARROW_BLOCKS: u32 = 393_216;

/// The land as a plain file and as an archive, then the index and the statics.
pub fn file_names(facet: Facet) -> [String; 4] {
    let n = facet as u8;
    [format!("map{n}.mul"), format!("map{n}LegacyMUL.uop"), format!("staidx{n}.mul"), format!("statics{n}.mul")]
}

pub struct FacetFiles {
    land: DataFile,
    /// Where in `land` each run of `uop::BLOCKS_PER_CHUNK` blocks starts.
    chunks: Vec<u64>,
    blocks: u32,
    index: DataFile,
    statics: DataFile,
    /// Of the index, which shifts with nearly any edit to a map and is quick to read.
    pub checksum: u32,
}

impl FacetFiles {
    pub fn exist(folder: &Folder, facet: Facet) -> bool {
        file_names(facet)[..2].iter().any(|name| folder.has(name))
    }

    pub fn open(folder: &Folder, facet: Facet) -> Result<FacetFiles, FileError> {
        let [plain, archive, index, statics] = file_names(facet);
        // With both at hand we must walk on the one that ClassicUO draws.
        let archived = folder.has(&archive) && (folder.has("MainMisc.uop") || !folder.has(&plain));
        let land = folder.open(if archived { &archive } else { &plain })?;
        let (chunks, bytes) = if archived {
            uop::map_chunks(&land, facet)?
        } else {
            ((0..land.size).step_by(uop::CHUNK_BYTES).collect(), land.size)
        };
        let blocks = match bytes / MAP_BLOCK_BYTES as u64 {
            found if found >= BLOCKS.into() => BLOCKS,
            // An archive ends with one spare block.
            found if found.abs_diff(NARROW_BLOCKS.into()) <= u64::from(archived) => NARROW_BLOCKS,
            found => return Err(FileError::new(&land.path, format!("cut short: it has {found} of {BLOCKS} blocks"))),
        };

        let (index, statics) = (folder.open(&index)?, folder.open(&statics)?);
        let entries = index.read(0, blocks as usize * INDEX_ENTRY_BYTES)?;
        statics.reaches(entries.chunks_exact(INDEX_ENTRY_BYTES).map(|entry| span(entry).end).max().unwrap_or(0))?;
        let mut crc = flate2::Crc::new();
        crc.update(&entries);
        Ok(FacetFiles { land, chunks, blocks, index, statics, checksum: crc.sum() })
    }

    pub fn block(&self, number: u32) -> Result<Block, FileError> {
        let (chunk, within) = (number as usize / uop::BLOCKS_PER_CHUNK, number as usize % uop::BLOCKS_PER_CHUNK);
        let Some(start) = self.chunks.get(chunk).filter(|_| number < self.blocks) else {
            return Ok(Block::filled(Land::VOID));
        };
        let land = self.land.read(start + (within * MAP_BLOCK_BYTES + LAND_HEADER) as u64, LAND_BYTES)?;
        let span = span(&self.index.read(u64::from(number) * INDEX_ENTRY_BYTES as u64, INDEX_ENTRY_BYTES)?);
        Ok(parse(&land, &self.statics.read(span.start, (span.end - span.start) as usize)?))
    }
}

/// The bytes of the statics file that an index entry points to.
fn span(mut entry: &[u8]) -> Range<u64> {
    match (entry.get_u32_le(), entry.get_i32_le()) {
        (NO_STATICS, _) | (_, ..=0) => 0..0,
        (start, length) => start.into()..u64::from(start) + (length as u64).min((MOST_STATICS * STATIC_BYTES) as u64),
    }
}
