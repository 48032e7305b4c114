//! The client's private copy of the map, as UltimaLive fills it in.

use std::collections::BTreeMap;

use super::require;
use crate::wire::{LAND_BYTES, Live, LiveLand, LiveSums, block_sum};

#[derive(Clone, Debug, Default)]
pub struct LiveMap {
    /// Otherwise it passes for a client that kept this world's ground from before, which spares it the download.
    pub starts_blank: bool,
    pub shard: Option<String>,
    /// How many blocks of land have arrived.
    pub updates: usize,
    /// The block that the player is in, while the login screen hides the world. After that, any may be loaded.
    pub(super) only_loaded: Option<[u32; 2]>,
    maps: BTreeMap<u8, Copied>,
}

#[derive(Clone, Debug, Default)]
struct Copied {
    /// Across and down, in blocks.
    size: [u32; 2],
    queried: bool,
    land: BTreeMap<u32, Vec<u8>>,
    statics: BTreeMap<u32, Vec<u8>>,
    /// The statics as they were when the client last read its index. It draws no others.
    indexed: BTreeMap<u32, Vec<u8>>,
    /// The block whose statics were the first ever written, at the offset that the client takes for none.
    undrawn: Option<u32>,
}

impl LiveMap {
    /// The land and statics that the client would draw.
    pub fn drawn(&self, map: u8, block: u32) -> Option<(&[u8], &[u8])> {
        let copy = self.maps.get(&map)?;
        let statics = copy.indexed.get(&block).filter(|_| copy.undrawn != Some(block));
        Some((copy.land.get(&block)?, statics.map_or(&[], Vec::as_slice)))
    }

    pub(super) fn read_index(&mut self) {
        for copy in self.maps.values_mut() {
            copy.indexed.clone_from(&copy.statics);
        }
    }

    /// Some builds crash, or draw black ground, when they reload a block. Land reloads the blocks beside it too.
    fn check_unloaded(&self, map: u8, block: u32, beside: u32) -> Result<(), String> {
        let rows = self.maps[&map].size[1];
        let is_far = |[x, y]: [u32; 2]| x.abs_diff(block / rows).max(y.abs_diff(block % rows)) > beside;
        require(self.only_loaded.is_some_and(is_far), "an update that reloads a loaded block")
    }

    pub(super) fn check_defined(&self, map: u8) -> Result<(), String> {
        require(self.maps.is_empty() || self.maps.contains_key(&map), "only the maps that UltimaLive defined exist")
    }

    /// `current` is the map that the player is on, once in the world.
    pub(super) fn apply(&mut self, live: &Live, current: Option<u8>) -> Result<Option<LiveSums>, String> {
        match live.command {
            Live::NAME_SHARD => {
                let name = String::from_utf8_lossy(&live.payload).trim_end_matches('\0').to_owned();
                require(
                    live.payload.len() >= 28 && !name.is_empty() && !name.contains(['/', '\\']),
                    "a bad shard name",
                )?;
                self.shard = Some(name);
            }
            Live::DEFINE_MAPS => {
                require(
                    self.shard.is_some() && current.is_none(),
                    "maps must be defined after the name, before entry",
                )?;
                for entry in live.payload.chunks_exact(9).take(live.records as usize * 7 / 9) {
                    let copy = self.maps.entry(entry[0]).or_default();
                    copy.size = [1, 3].map(|at| u32::from(u16::from_be_bytes([entry[at], entry[at + 1]]) / 8));
                    copy.queried = false;
                    if !self.starts_blank {
                        copy.land.insert(Live::MARKED_BLOCK, Live::MARK.to_vec());
                    }
                }
            }
            Live::QUERY => {
                let copy = self.copy(live.map, current, false)?;
                let sums = copy.sums_around(live.block);
                return Ok(Some(LiveSums { block: live.block, command: Live::QUERY, map: live.map, sums }));
            }
            _ => {
                let copy = self.copy(live.map, current, true)?;
                if !live.payload.is_empty() {
                    copy.undrawn.get_or_insert(live.block);
                }
                copy.statics.insert(live.block, live.payload.clone());
                self.check_unloaded(live.map, live.block, 0)?;
            }
        }
        Ok(None)
    }

    pub(super) fn apply_land(&mut self, land: &LiveLand, current: Option<u8>) -> Result<(), String> {
        self.copy(land.map, current, true)?.land.insert(land.block, land.land.clone());
        self.updates += 1;
        self.check_unloaded(land.map, land.block, 1)
    }

    fn copy(&mut self, map: u8, current: Option<u8>, to_update: bool) -> Result<&mut Copied, String> {
        require(current == Some(map), "the player is not on that map")?;
        let copy = self.maps.get_mut(&map).ok_or("an undefined map")?;
        require(copy.queried || !to_update, "an update before any query dereferences null")?;
        copy.queried = true;
        Ok(copy)
    }
}

impl Copied {
    fn sums_around(&self, centre: u32) -> Vec<u16> {
        let blank = [0x44, 0x02, 0].repeat(LAND_BYTES / 3);
        let [columns, rows] = self.size;
        let sum = |n: u32| {
            let block =
                (centre / rows + columns + n / 5 - 2) % columns * rows + (centre % rows + rows + n % 5 - 2) % rows;
            block_sum(self.land.get(&block).unwrap_or(&blank), self.statics.get(&block).map_or(&[], Vec::as_slice))
        };
        (0..25).map(sum).collect()
    }
}
