//! The archive in which newer clients keep a map: the plain file in chunks, each found by the hash of its name.

use bytes::{Buf, BufMut};
use liegeward_core::model::Facet;
use rustc_hash::FxHashMap;

use super::FileError;
use super::blocks::{BLOCKS, MAP_BLOCK_BYTES};
use super::folder::DataFile;

pub const BLOCKS_PER_CHUNK: usize = 4096;
pub const CHUNK_BYTES: usize = BLOCKS_PER_CHUNK * MAP_BLOCK_BYTES;
const CHUNKS: usize = BLOCKS as usize / BLOCKS_PER_CHUNK;
const MAGIC: u32 = 0x50_594D;
const HEADER_BYTES: usize = 28;
const TABLE_HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 34;
/// Far more than a map has. It ends a chain of tables that loops.
const MOST_TABLES: usize = 256;

/// Where each chunk of the facet's map starts, and how many bytes they hold together.
pub fn map_chunks(file: &DataFile, facet: Facet) -> Result<(Vec<u64>, u64), FileError> {
    let entries = entries(file)?;
    let (mut starts, mut total) = (Vec::new(), 0);
    for entry in (0..CHUNKS).map_while(|chunk| entries.get(&chunk_hash(facet, chunk))) {
        if entry.compressed {
            return Err(FileError::new(&file.path, "its map is compressed, which no client can read"));
        }
        file.reaches(entry.start.saturating_add(entry.size))?;
        starts.push(entry.start);
        total += entry.size;
    }
    Ok((starts, total))
}

struct Entry {
    start: u64,
    size: u64,
    compressed: bool,
}

fn entries(file: &DataFile) -> Result<FxHashMap<u64, Entry>, FileError> {
    let header = file.read(0, HEADER_BYTES)?;
    if (&header[..]).get_u32_le() != MAGIC {
        return Err(FileError::new(&file.path, "not a UOP archive"));
    }
    let (mut entries, mut table) = (FxHashMap::default(), (&header[12..]).get_u64_le());
    for _ in 0..MOST_TABLES {
        if table == 0 {
            break;
        }
        let mut head = &file.read(table, TABLE_HEADER_BYTES)?[..];
        let listing = file.read(table + TABLE_HEADER_BYTES as u64, head.get_u32_le() as usize * ENTRY_BYTES)?;
        table = head.get_u64_le();
        for mut row in listing.chunks_exact(ENTRY_BYTES) {
            let (offset, header, size, _plain_size) =
                (row.get_u64_le(), row.get_u32_le(), row.get_u32_le(), row.get_u32_le());
            let (hash, _checksum, compression) = (row.get_u64_le(), row.get_u32_le(), row.get_u16_le());
            if offset != 0 {
                let start = offset.saturating_add(header.into());
                entries.insert(hash, Entry { start, size: size.into(), compressed: compression != 0 });
            }
        }
    }
    Ok(entries)
}

/// What must come before a whole plain map file to make it an archive that serves each of `facets`.
pub fn preamble(facets: &[Facet]) -> Vec<u8> {
    let count = facets.len() * CHUNKS;
    let data = HEADER_BYTES + TABLE_HEADER_BYTES + count * ENTRY_BYTES;
    let mut out = Vec::with_capacity(data);
    [MAGIC, 5, 0xFD23_EC43].into_iter().for_each(|word| out.put_u32_le(word));
    out.put_u64_le(HEADER_BYTES as u64);
    // The size of a table, the number of entries, and the one table's own count and link.
    [count as u32, count as u32, count as u32, 0, 0].into_iter().for_each(|word| out.put_u32_le(word));
    for (&facet, chunk) in facets.iter().flat_map(|facet| (0..CHUNKS).map(move |chunk| (facet, chunk))) {
        out.put_u64_le((data + chunk * CHUNK_BYTES) as u64);
        [0, CHUNK_BYTES as u32, CHUNK_BYTES as u32].into_iter().for_each(|word| out.put_u32_le(word));
        out.put_u64_le(chunk_hash(facet, chunk));
        out.put_bytes(0, 6);
    }
    out
}

/// Bob Jenkins' `hashlittle2` of the chunk's name, with zero seeds.
fn chunk_hash(facet: Facet, chunk: usize) -> u64 {
    let name = format!("build/map{}legacymul/{chunk:08}.dat", facet as u8);
    let mut state = [0xDEAD_BEEF + name.len() as u32; 3];
    let mut blocks = name.as_bytes().chunks(12).peekable();
    while let Some(block) = blocks.next() {
        for (word, mut bytes) in state.iter_mut().zip(block.chunks(4)) {
            *word = word.wrapping_add(bytes.get_uint_le(bytes.len()) as u32);
        }
        if blocks.peek().is_some() {
            for (round, turn) in [4, 6, 8, 16, 19, 4].into_iter().enumerate() {
                let [this, next, last] = [0, 1, 2].map(|step| (round + step) % 3);
                state[this] = state[this].wrapping_sub(state[last]) ^ state[last].rotate_left(turn);
                state[last] = state[last].wrapping_add(state[next]);
            }
        }
    }
    for (round, turn) in [14, 11, 25, 16, 4, 14, 24].into_iter().enumerate() {
        let (this, last) = ((round + 2) % 3, state[(round + 1) % 3]);
        state[this] = (state[this] ^ last).wrapping_sub(last.rotate_left(turn));
    }
    u64::from(state[1]) << 32 | u64::from(state[2])
}

#[test]
fn chunk_names_hash_as_in_a_real_archive() {
    assert_eq!(chunk_hash(Facet::Felucca, 0), 0xDBB7_AFA4_33A3_764B);
    assert_eq!(chunk_hash(Facet::Felucca, 1), 0xAB25_A3A1_0840_B756);
}
