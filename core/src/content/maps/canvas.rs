//! One block while it is being painted.

use super::blend::{self, Blend, Neighbourhood};
use super::noise;
use super::palette::{Palette, TileKindId};
use crate::model::{
    Area,
    terrain::{BLOCK_SIDE, Block, BlockPosition, Land, Static},
};

const LOOK_SALT: u32 = 1;
/// The tiles around a block are painted too, since the look of its own depends on them.
const SIDE: usize = BLOCK_SIDE as usize + 2;

pub fn with_margin(area: &Area) -> Area {
    Area {
        x1: area.x1.saturating_sub(1),
        y1: area.y1.saturating_sub(1),
        x2: area.x2.saturating_add(1),
        y2: area.y2.saturating_add(1),
    }
}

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
    pub block: Area,
    /// The block and its margin.
    pub bounds: Area,
    pub palette: &'a Palette,
    tiles: [(TileKindId, i8); SIDE * SIDE],
    statics: Vec<Static>,
}

impl<'a> Canvas<'a> {
    pub fn new(at: BlockPosition, palette: &'a Palette) -> Canvas<'a> {
        let (block, tiles) = (at.area(), [(TileKindId::VOID, 0); SIDE * SIDE]);
        Canvas { block, bounds: with_margin(&block), palette, tiles, statics: Vec::new() }
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y - self.bounds.y1) * SIDE + usize::from(x - self.bounds.x1)
    }

    fn is_in_block(&self, x: u16, y: u16) -> bool {
        (self.block.x1..=self.block.x2).contains(&x) && (self.block.y1..=self.block.y2).contains(&y)
    }

    /// The tiles of this canvas that lie in `area`.
    pub fn tiles_in(&self, area: &Area) -> impl Iterator<Item = (u16, u16)> + use<> {
        let columns = area.x1.max(self.bounds.x1)..=area.x2.min(self.bounds.x2);
        let rows = area.y1.max(self.bounds.y1)..=area.y2.min(self.bounds.y2);
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    pub fn ground(&self, x: u16, y: u16) -> TileKindId {
        self.tiles[self.index(x, y)].0
    }

    fn around(&self, x: u16, y: u16) -> Neighbourhood {
        [y.saturating_sub(1), y, y + 1].map(|y| [x.saturating_sub(1), x, x + 1].map(|x| self.ground(x, y)))
    }

    pub fn height(&self, x: u16, y: u16) -> i8 {
        self.tiles[self.index(x, y)].1
    }

    pub fn is_bare(&self, x: u16, y: u16) -> bool {
        !self.statics.iter().any(|thing| thing.index() == Block::index(x, y))
    }

    /// New ground sweeps away whatever stood on the old.
    pub fn lay(&mut self, x: u16, y: u16, ground: TileKindId, z: i8) {
        self.tiles[self.index(x, y)] = (ground, z);
        if !self.statics.is_empty() && self.is_in_block(x, y) {
            self.statics.retain(|thing| thing.index() != Block::index(x, y));
        }
    }

    /// Lays the whole canvas at height 0.
    pub fn flood(&mut self, ground: TileKindId) {
        self.tiles = [(ground, 0); SIDE * SIDE];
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
        let kind = self.palette.kind(thing);
        self.put_id(x, y, z.saturating_add_unsigned(kind.lift), kind.id(variant));
    }

    fn put_id(&mut self, x: u16, y: u16, z: i8, id: u16) {
        if self.is_in_block(x, y) {
            self.statics.push(Static { id, x: (x % BLOCK_SIDE) as u8, y: (y % BLOCK_SIDE) as u8, z, hue: 0 });
        }
    }

    pub fn finish(mut self, blends: &[Blend]) -> Block {
        let is_one_ground = self.tiles.iter().all(|&(ground, _)| ground == self.tiles[0].0);
        let mut land = [Land::VOID; 64];
        for (x, y) in self.tiles_in(&self.block) {
            let (ground, z) = self.tiles[self.index(x, y)];
            let mut id = self.palette.kind(ground).id(noise::roll(x, y, LOOK_SALT));
            let may_blend = !is_one_ground && blends.iter().any(|blend| blend.is_for(ground));
            if may_blend && let Some((blend, edge)) = blend::choose(blends, &self.around(x, y)) {
                id = blend.land.map_or(id, |ids| ids[edge]);
                if let Some(ids) = blend.overlay {
                    self.put_id(x, y, z, ids[edge]);
                }
            }
            land[Block::index(x, y)] = Land { id, z };
        }
        Block { land, statics: self.statics }
    }
}
