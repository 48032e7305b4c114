//! One block while it is being painted.

use super::noise;
use super::palette::{Palette, TileKindId};
use crate::model::{
    Area,
    terrain::{BLOCK_SIDE, Block, BlockPosition, Land, Static},
};

const LOOK_SALT: u32 = 1;

/// The walls that a piece of wall meets. The client draws a wall along its tile's south or east edge, so only these two
/// sides matter.
#[derive(Clone, Copy, Default)]
pub struct WallJoins {
    pub west: bool,
    pub north: bool,
}

impl WallJoins {
    /// Which of a wall's ids to use.
    fn variant(self) -> u32 {
        match (self.west, self.north) {
            (true, false) => 0,
            (false, true) => 1,
            (true, true) => 2,
            (false, false) => 3,
        }
    }
}

/// Takes map coordinates, which must lie within `bounds`.
pub struct Canvas<'a> {
    pub bounds: Area,
    pub palette: &'a Palette,
    tiles: [(TileKindId, i8); 64],
    statics: Vec<Static>,
}

impl<'a> Canvas<'a> {
    pub fn new(at: BlockPosition, palette: &'a Palette) -> Canvas<'a> {
        Canvas { bounds: at.area(), palette, tiles: [(TileKindId::VOID, 0); 64], statics: Vec::new() }
    }

    /// The tiles of this block that lie in `area`.
    pub fn tiles_in(&self, area: &Area) -> impl Iterator<Item = (u16, u16)> + use<> {
        let columns = area.x1.max(self.bounds.x1)..=area.x2.min(self.bounds.x2);
        let rows = area.y1.max(self.bounds.y1)..=area.y2.min(self.bounds.y2);
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    pub fn ground(&self, x: u16, y: u16) -> TileKindId {
        self.tiles[Block::index(x, y)].0
    }

    pub fn height(&self, x: u16, y: u16) -> i8 {
        self.tiles[Block::index(x, y)].1
    }

    pub fn is_bare(&self, x: u16, y: u16) -> bool {
        !self.statics.iter().any(|thing| thing.index() == Block::index(x, y))
    }

    /// New ground sweeps away whatever stood on the old.
    pub fn lay(&mut self, x: u16, y: u16, ground: TileKindId, z: i8) {
        let tile = Block::index(x, y);
        self.tiles[tile] = (ground, z);
        if !self.statics.is_empty() {
            self.statics.retain(|thing| thing.index() != tile);
        }
    }

    /// Lays the whole block at height 0.
    pub fn flood(&mut self, ground: TileKindId) {
        self.tiles = [(ground, 0); 64];
        self.statics.clear();
    }

    /// Puts down a thing in one of its looks, or the piece of a wall that `joins` calls for.
    pub fn put(&mut self, x: u16, y: u16, z: i8, thing: TileKindId, joins: WallJoins) {
        let kind = self.palette.kind(thing);
        let variant = if kind.is_wall { joins.variant() } else { noise::roll(x, y, LOOK_SALT) };
        for part in [Some(thing), kind.crown].into_iter().flatten() {
            self.put_variant(x, y, z, part, variant);
        }
    }

    pub fn put_variant(&mut self, x: u16, y: u16, z: i8, thing: TileKindId, variant: u32) {
        let id = self.palette.kind(thing).id(variant);
        self.statics.push(Static { id, x: (x % BLOCK_SIDE) as u8, y: (y % BLOCK_SIDE) as u8, z, hue: 0 });
    }

    pub fn finish(self) -> Block {
        let land = std::array::from_fn(|n| {
            let (x, y) = (self.bounds.x1 + n as u16 % BLOCK_SIDE, self.bounds.y1 + n as u16 / BLOCK_SIDE);
            let (ground, z) = self.tiles[n];
            Land { id: self.palette.kind(ground).id(noise::roll(x, y, LOOK_SALT)), z }
        });
        Block { land, statics: self.statics }
    }
}
