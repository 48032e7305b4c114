//! A block of 8 × 8 tiles as bytes. Map files and UltimaLive share these forms.

use liegeward_core::model::Facet;
use liegeward_core::model::terrain::{Block, BlockPosition, Land, Static};

use crate::wire::{LAND_BYTES, STATIC_BYTES};

/// In a map file, four unused bytes come before each block's land.
pub const LAND_HEADER: usize = 4;
pub const MAP_BLOCK_BYTES: usize = LAND_HEADER + LAND_BYTES;
pub const INDEX_ENTRY_BYTES: usize = 12;
pub const BLOCKS: u32 = BlockPosition::COLUMNS as u32 * BlockPosition::ROWS as u32;
/// The offset in the index of a block with no statics.
pub const NO_STATICS: u32 = u32::MAX;
/// The client reads no more of a block than this.
pub const MOST_STATICS: usize = 1024;

/// Blocks are counted column by column.
pub fn block_number(at: BlockPosition) -> u32 {
    u32::from(at.x) * u32::from(BlockPosition::ROWS) + u32::from(at.y)
}

pub fn block_position(facet: Facet, number: u32) -> BlockPosition {
    let rows = u32::from(BlockPosition::ROWS);
    BlockPosition { facet, x: (number / rows) as u16, y: (number % rows) as u16 }
}

pub fn land_bytes(block: &Block) -> Vec<u8> {
    let mut bytes = vec![0; LAND_BYTES];
    for (tile, land) in bytes.as_chunks_mut().0.iter_mut().zip(&block.land) {
        *tile = [land.id as u8, (land.id >> 8) as u8, land.z as u8];
    }
    bytes
}

pub fn statics_bytes(block: &Block) -> Vec<u8> {
    let record = |thing: &Static| {
        let ([id_low, id_high], [hue_low, hue_high]) = (thing.id.to_le_bytes(), thing.hue.to_le_bytes());
        [id_low, id_high, thing.x, thing.y, thing.z as u8, hue_low, hue_high]
    };
    block.statics.iter().take(MOST_STATICS).flat_map(record).collect()
}

pub fn parse(land: &[u8], statics: &[u8]) -> Block {
    const LAND_ID: u16 = 0x3FFF;
    let mut block = Block::filled(Land::VOID);
    for (tile, &[low, high, z]) in block.land.iter_mut().zip(land.as_chunks().0) {
        *tile = Land { id: u16::from_le_bytes([low, high]) & LAND_ID, z: z as i8 };
    }
    let record = |&[id_low, id_high, x, y, z, hue_low, hue_high]: &[u8; STATIC_BYTES]| Static {
        id: u16::from_le_bytes([id_low, id_high]),
        x,
        y,
        z: z as i8,
        hue: u16::from_le_bytes([hue_low, hue_high]),
    };
    block.statics.extend(statics.as_chunks().0.iter().map(record).filter(|thing| thing.x < 8 && thing.y < 8));
    block
}
