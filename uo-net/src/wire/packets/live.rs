//! UltimaLive: an extension by which a server streams its own terrain into a client's private copy of the map.

use super::*;

pub const LAND_BYTES: usize = 192;
pub const STATIC_BYTES: usize = 7;

layouts! {
    /// The checksums of the 5 × 5 blocks around `block`, x outermost.
    struct LiveSums { block: u32, [0; 6] command: u8, map: u8, sums: Vec<u16> as rest() }
    /// `land` is as in a map file.
    struct LiveLand { block: u32, land: Vec<u8> as blob(LAND_BYTES), [0; 3] map: u8 }
    /// `records` counts the payload in sevens of bytes.
    struct Live { block: u32, records: u32, [0, 0] command: u8, map: u8, payload: Vec<u8> as rest() }
}

impl LiveSums {
    /// The sum of the block that was asked about.
    pub fn middle(&self) -> Option<u16> {
        self.sums.get(12).copied()
    }
}

impl Live {
    pub const STATICS: u8 = 0;
    pub const DEFINE_MAPS: u8 = 1;
    pub const NAME_SHARD: u8 = 2;
    pub const QUERY: u8 = 0xFF;
    /// A block far out at sea that gets `MARK` after all the others, so its sum tells whether a copy is whole.
    pub const MARKED_BLOCK: u32 = 2 * 512 + 2;
    pub const MARK: [u8; LAND_BYTES] = [1; LAND_BYTES];

    fn new(command: u8, map: u8, block: u32, mut payload: Vec<u8>) -> Live {
        let records = payload.len().div_ceil(STATIC_BYTES);
        payload.resize(records * STATIC_BYTES, 0);
        Live { block, records: records as u32, command, map, payload }
    }

    /// The name of the folder in which the client keeps the copy.
    pub fn name_shard(name: &str) -> Live {
        const SHORTEST: usize = 28;
        let mut payload = Vec::from(name);
        payload.resize(SHORTEST.max(name.len() + 1), 0);
        Live::new(Self::NAME_SHARD, 0, 0, payload)
    }

    pub fn define_maps(maps: &[u8], width: u16, height: u16) -> Live {
        let size = [width, height, width, height].map(u16::to_be_bytes);
        Live::new(
            Self::DEFINE_MAPS,
            0,
            0,
            maps.iter().flat_map(|&map| [&[map], size.as_flattened()].concat()).collect(),
        )
    }

    pub fn query(map: u8, block: u32) -> Live {
        Live::new(Self::QUERY, map, block, Vec::new())
    }

    /// `statics` is as in a statics file.
    pub fn statics(map: u8, block: u32, statics: Vec<u8>) -> Live {
        Live::new(Self::STATICS, map, block, statics)
    }
}

/// The Fletcher-16 sum by which a client reports what it has of a block.
pub fn block_sum(land: &[u8], statics: &[u8]) -> u16 {
    let (low, high) = land.iter().chain(statics).fold((0, 0), |(low, high), &byte| {
        let low = (low + u16::from(byte)) % 255;
        (low, (high + low) % 255)
    });
    high << 8 | low
}
