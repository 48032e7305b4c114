//! Getting the ground onto a client's screen. No core packet carries it: either the client has the same files as the
//! server, or UltimaLive streams it, block by block around the player.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use liegeward_core::model::terrain::{BlockPosition, Terrain};
use liegeward_core::model::{Facet, Position};
use rustc_hash::FxHashMap;

use crate::files::{block_number, block_position, land_bytes, statics_bytes};
use crate::show::{Packets, words};
use crate::wire::*;

liegeward_core::messages! {
    WRONG_MAP("uo-wrong-map") =
        "This world has a map of its own, which your client is not being sent. If the ground and walls look wrong, ask \
     its keeper for the files that `liegeward export-map` writes; their README.txt says where they go.";
}

/// ClassicUO draws map 0 in place of a streamed map 1 that had no statics at the start. Both facets have the same
/// ground, so both are played on map 0.
const MAP: u8 = 0;
/// A query covers 5 × 5 blocks. Four, this far from the player's block, cover a large game window.
const QUERY_OFFSET: u16 = 2;
const MOST_QUERIES: usize = 32;
/// How many pings may come before the first answer. A client that knows UltimaLive answers at once.
const PATIENCE: u8 = 3;

/// The terrain that is streamed, shared by all sessions.
pub struct Streamer {
    terrain: Arc<Terrain>,
    /// Each block's checksum, whole and with its land alone.
    sums: RefCell<FxHashMap<u32, [u16; 2]>>,
}

impl Streamer {
    pub fn new(terrain: Arc<Terrain>) -> Streamer {
        Streamer { terrain, sums: RefCell::default() }
    }

    fn bytes(&self, number: u32) -> (Vec<u8>, Vec<u8>) {
        let block = self.terrain.block(block_position(Facet::default(), number));
        (land_bytes(&block), statics_bytes(&block))
    }

    fn sums(&self, number: u32) -> [u16; 2] {
        *self.sums.borrow_mut().entry(number).or_insert_with(|| {
            let (land, statics) = self.bytes(number);
            [block_sum(&land, &statics), block_sum(&land, &[])]
        })
    }
}

pub enum MapSupply {
    /// The world stands on a UO installation's maps, which the player has too.
    Installed,
    /// The player needs the exported files.
    Exported,
    Streamed(Stream),
}

pub struct Stream {
    streamer: Rc<Streamer>,
    /// The blocks that were asked about, each with whether it is a second asking.
    queries: Vec<(u32, bool)>,
    answered: bool,
    patience: u8,
}

impl MapSupply {
    pub fn streamed(streamer: Rc<Streamer>) -> MapSupply {
        MapSupply::Streamed(Stream { streamer, queries: Vec::new(), answered: false, patience: PATIENCE })
    }

    pub(super) fn map_number(&self, facet: Facet) -> u8 {
        if let MapSupply::Streamed(_) = self { MAP } else { facet as u8 }
    }

    /// Must come before the player enters. The client keeps its copy under this name and never resizes or clears it.
    pub(super) fn announce(&self, out: &mut Packets) {
        if let MapSupply::Streamed(stream) = self {
            out.push(Live::name_shard(&format!("Liegeward-{}", stream.streamer.terrain.fingerprint())));
            out.push(Live::define_maps(&[MAP], Facet::WIDTH, Facet::HEIGHT));
        }
    }

    pub(super) fn ready(&mut self, at: Position, out: &mut Packets) {
        match self {
            MapSupply::Installed => {}
            MapSupply::Exported => words::notice(&WRONG_MAP.text(), out),
            MapSupply::Streamed(stream) => stream.ask_around(at, out),
        }
    }

    pub(super) fn follow(&mut self, from: Position, to: Position, out: &mut Packets) {
        if let MapSupply::Streamed(stream) = self
            && stream.patience > 0
            && block_of(from) != block_of(to)
        {
            stream.ask_around(to, out);
        }
    }

    pub(super) fn receive(&mut self, packet: &FromClient, out: &mut Packets) {
        let MapSupply::Streamed(stream) = self else { return };
        match packet {
            FromClient::LiveSums(sums) => stream.update(sums, out),
            FromClient::Ping(_) | FromClient::Step(_) | FromClient::Say(_)
                if !stream.answered && stream.patience > 0 =>
            {
                stream.patience -= 1;
                if stream.patience == 0 {
                    words::notice(&WRONG_MAP.text(), out);
                }
            }
            _ => {}
        }
    }
}

fn block_of(at: Position) -> BlockPosition {
    BlockPosition::of_tile(Facet::default(), at.x, at.y)
}

impl Stream {
    fn ask_around(&mut self, at: Position, out: &mut Packets) {
        let here = block_of(at);
        // Kept off the edges, where the client would wrap around.
        let either_side = |centre: u16, blocks: u16| {
            [centre.saturating_sub(QUERY_OFFSET), centre + QUERY_OFFSET].map(|block| block.clamp(2, blocks - 3))
        };
        for x in either_side(here.x, BlockPosition::COLUMNS) {
            for y in either_side(here.y, BlockPosition::ROWS) {
                self.ask(block_number(BlockPosition { x, y, ..here }), false, out);
            }
        }
    }

    fn ask(&mut self, block: u32, again: bool, out: &mut Packets) {
        if self.queries.len() >= MOST_QUERIES {
            self.queries.remove(0);
        }
        self.queries.push((block, again));
        out.push(Live::query(MAP, block));
    }

    /// Land goes first, and statics only after a second query. Statics for a block that the client has not loaded are
    /// never drawn, and its checksum gives that away only if it was taken after the land came.
    fn update(&mut self, reported: &LiveSums, out: &mut Packets) {
        let Some(at) = self.queries.iter().position(|&(block, _)| block == reported.block) else { return };
        let (centre, again) = self.queries.remove(at);
        if !std::mem::replace(&mut self.answered, true) {
            self.patience = PATIENCE;
            // The first statics that a client ever stores are never drawn, so those go to a corner of the sea.
            out.push(Live::statics(MAP, 0, vec![0; STATIC_BYTES]));
        }
        let rows = u32::from(BlockPosition::ROWS);
        let blocks = (0..25).map(|n| centre + n / 5 * rows + n % 5 - 2 * rows - 2);
        let mut statics_are_due = false;
        for (block, &sum) in blocks.zip(&reported.sums) {
            let [whole, land_alone] = self.streamer.sums(block);
            if sum == whole {
                continue;
            }
            let (land, statics) = self.streamer.bytes(block);
            if sum != land_alone {
                out.push(LiveLand { block, land, map: MAP });
            }
            if sum == land_alone || again {
                out.push(Live::statics(MAP, block, statics));
            } else {
                statics_are_due |= !statics.is_empty();
            }
        }
        if statics_are_due {
            self.ask(centre, true, out);
        }
    }
}
