//! Sends the built-in world's ground by UltimaLive, all of it, while the client is still on its login screen.
//!
//! Some builds of ClassicUO crash or draw black ground when a block that they have loaded is updated, or one beside it.
//! So the player is first put far out at sea, and nothing is updated once they are in the world. The client keeps its
//! copy, and at later logins one checksum shows that it is whole.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use liegeward_core::host::{Limiter, RateLimitedInput};
use liegeward_core::model::terrain::{BLOCK_SIDE, BlockPosition, Terrain};
use liegeward_core::model::{Facet, MobileId};

use super::Ended;
use super::inbound::Inbound;
use super::outbounds::Outbounds;
use super::slots::Slot;
use crate::files::{block_number, block_position, land_bytes, statics_bytes};
use crate::session::{MapSupply, STREAMED_MAP};
use crate::show::Packets;
use crate::wire::*;

/// The blocks of sea around all that is painted. A game window of 2,700 pixels shows no farther from a shore.
const SEA_MARGIN: u16 = 8;
/// Where the player waits, in blocks.
const WAITING_AT: (u16, u16) = (890, 256);
const HUMAN_BODY: u16 = 0x190;
/// Each batch ends with a query, whose answer shows that the client has read it.
const BLOCKS_IN_A_BATCH: usize = 32;
const BATCHES_IN_FLIGHT: usize = 24;
const PRICE_OF_A_BATCH: RateLimitedInput = RateLimitedInput::Packets(1);
/// For a client that answers neither UltimaLive nor a request for its version.
const PATIENCE: Duration = Duration::from_secs(20);

/// The ground that is streamed, shared by all connections.
pub struct Ground {
    terrain: Arc<Terrain>,
    batches: Vec<Batch>,
}

struct Batch {
    blocks: Vec<u32>,
    /// Painted and encoded for the first client that needs it. These packets are the same in every dialect.
    bytes: OnceCell<Vec<u8>>,
}

impl Ground {
    pub fn new(terrain: Arc<Terrain>) -> Ground {
        let widened = |first: u16, last: u16, blocks: u16| {
            (first / BLOCK_SIDE).saturating_sub(SEA_MARGIN)..=(last / BLOCK_SIDE + SEA_MARGIN).min(blocks - 1)
        };
        let mut is_sent = vec![false; usize::from(BlockPosition::COLUMNS) * usize::from(BlockPosition::ROWS)];
        for area in terrain.painted_areas() {
            for x in widened(area.x1, area.x2, BlockPosition::COLUMNS) {
                for y in widened(area.y1, area.y2, BlockPosition::ROWS) {
                    let number = block_number(BlockPosition { facet: Facet::default(), x, y });
                    let would_be_loaded = x.abs_diff(WAITING_AT.0) <= 1 && y.abs_diff(WAITING_AT.1) <= 1;
                    is_sent[number as usize] = !would_be_loaded && number != Live::MARKED_BLOCK;
                }
            }
        }
        let blocks: Vec<u32> = (0..).zip(is_sent).filter(|&(_, is_sent)| is_sent).map(|(number, _)| number).collect();
        let batch = |blocks: &[u32]| Batch { blocks: blocks.to_vec(), bytes: OnceCell::new() };
        Ground { terrain, batches: blocks.chunks(BLOCKS_IN_A_BATCH).map(batch).collect() }
    }

    /// Painting serves every later client too, so it gets a turn of its own, which is not charged to this one.
    async fn bytes_of<'a>(&self, batch: &'a Batch) -> &'a [u8] {
        if let Some(bytes) = batch.bytes.get() {
            return bytes;
        }
        tokio::task::yield_now().await;
        let bytes = batch.bytes.get_or_init(|| self.encode(&batch.blocks));
        tokio::task::yield_now().await;
        bytes
    }

    fn encode(&self, blocks: &[u32]) -> Vec<u8> {
        let mut out = Packets::default();
        for &number in blocks {
            let block = self.terrain.block(block_position(Facet::default(), number));
            out.push(LiveLand { block: number, land: land_bytes(&block), map: STREAMED_MAP });
            if !block.statics.is_empty() {
                out.push(Live::statics(STREAMED_MAP, number, statics_bytes(&block)));
            }
        }
        out.push(Live::query(STREAMED_MAP, Live::MARKED_BLOCK));
        out.bytes
    }
}

/// One client's download.
pub struct Download<'a> {
    pub ground: &'a Ground,
    pub outbounds: &'a Outbounds,
    pub slot: Slot,
    pub inbound: &'a mut Inbound,
    pub limiter: &'a Limiter,
}

impl Download<'_> {
    /// Afterwards the client has had its `EnterWorld`, and waits to be told where the player really is.
    pub async fn run(mut self, character: MobileId) -> Result<MapSupply, Ended> {
        self.open(character);
        let Ok(answer) = tokio::time::timeout(PATIENCE, self.first_answer()).await else {
            return Ok(MapSupply::Unanswered);
        };
        let Some(sums) = answer? else { return Ok(MapSupply::Unanswered) };
        if sums.middle() != Some(block_sum(&Live::MARK, &[])) {
            self.send_everything().await?;
        }
        Ok(MapSupply::Streamed)
    }

    fn send(&self, write: impl FnOnce(&mut Packets)) {
        self.outbounds.with(self.slot, |outbound| write(&mut outbound.out));
        self.outbounds.answer(self.slot);
    }

    /// The client keeps its copy under this name, and never resizes or clears it.
    fn open(&self, character: MobileId) {
        self.send(|out| {
            out.push(Live::name_shard(&format!("Liegeward-{}", self.ground.terrain.fingerprint())));
            out.push(Live::define_maps(&[STREAMED_MAP], Facet::WIDTH, Facet::HEIGHT));
            out.push(EnterWorld {
                player: character.into(),
                body: HUMAN_BODY,
                x: WAITING_AT.0 * BLOCK_SIDE,
                y: WAITING_AT.1 * BLOCK_SIDE,
                z: 0,
                direction: 0,
                map_width: Facet::WIDTH,
                map_height: Facet::HEIGHT,
            });
            out.push(Live::query(STREAMED_MAP, Live::MARKED_BLOCK));
            out.push(VersionRequest {});
            out.push(VersionRequest {});
        });
    }

    /// `None` if the client has passed over the query. It may report its version once unasked, but a second report
    /// answers a request that came after the query.
    async fn first_answer(&mut self) -> Result<Option<LiveSums>, Ended> {
        let mut reports = 0;
        while reports < 2 {
            match self.next_packet().await? {
                FromClient::LiveSums(sums) => return Ok(Some(sums)),
                FromClient::VersionReport(_) => reports += 1,
                _ => {}
            }
        }
        Ok(None)
    }

    async fn send_everything(&mut self) -> Result<(), Ended> {
        // The first statics that a client ever stores are never drawn, so those go to a corner of the sea.
        self.send(|out| out.push(Live::statics(STREAMED_MAP, 0, vec![0; STATIC_BYTES])));
        let (ground, mut in_flight) = (self.ground, 0);
        for batch in &ground.batches {
            while in_flight == BATCHES_IN_FLIGHT {
                if let FromClient::LiveSums(_) = self.next_packet().await? {
                    in_flight -= 1;
                }
            }
            let bytes = ground.bytes_of(batch).await;
            self.limiter.wait_until_allowed().await;
            self.send(|out| out.bytes.extend_from_slice(bytes));
            self.limiter.count(PRICE_OF_A_BATCH);
            in_flight += 1;
        }
        self.send(|out| {
            out.push(LiveLand { block: Live::MARKED_BLOCK, land: Live::MARK.to_vec(), map: STREAMED_MAP });
            // Statics for blocks that were not loaded have reached only the client's disk.
            out.push(SetMap::RELOAD_MAP_0);
        });
        Ok(())
    }

    async fn next_packet(&mut self) -> Result<FromClient, Ended> {
        let packet = self.inbound.next().await?;
        self.limiter.wait_until_allowed().await;
        self.limiter.count(RateLimitedInput::Packets(1));
        Ok(packet)
    }
}
