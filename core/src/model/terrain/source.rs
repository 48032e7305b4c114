//! The raw material of a terrain, in the shapes that a UO client stores it in.

use std::ops::BitOr;

use crate::model::{Area, Facet};

/// Tiles along one side of a [`Block`].
pub const BLOCK_SIDE: u16 = 8;

/// Where a terrain comes from: the built-in maps, or a UO installation.
pub trait TerrainSource: Send + Sync {
    /// Called once for each block that is walked on, and always with a block inside the facet.
    fn block(&self, at: BlockPosition) -> Block;

    /// An unknown id gives `TileData::default()`.
    fn land_data(&self, id: u16) -> TileData<'_>;

    /// An unknown id gives `TileData::default()`.
    fn static_data(&self, id: u16) -> TileData<'_>;

    /// A short text of letters, digits and hyphens that changes when the ground does.
    fn fingerprint(&self) -> String;

    /// Where it is not open sea. None, if clients have this ground in their own files.
    fn painted_areas(&self) -> Vec<Area> {
        Vec::new()
    }

    /// Whether both facets have the same blocks, so that one copy serves them.
    fn facets_are_alike(&self) -> bool {
        false
    }
}

/// Counted in blocks, not tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockPosition {
    pub facet: Facet,
    pub x: u16,
    pub y: u16,
}

impl BlockPosition {
    pub const COLUMNS: u16 = Facet::WIDTH / BLOCK_SIDE;
    pub const ROWS: u16 = Facet::HEIGHT / BLOCK_SIDE;

    pub fn of_tile(facet: Facet, x: u16, y: u16) -> BlockPosition {
        BlockPosition { facet, x: x / BLOCK_SIDE, y: y / BLOCK_SIDE }
    }

    pub fn area(self) -> Area {
        let (x1, y1) = (self.x * BLOCK_SIDE, self.y * BLOCK_SIDE);
        Area { x1, y1, x2: x1 + BLOCK_SIDE - 1, y2: y1 + BLOCK_SIDE - 1 }
    }

    /// The map coordinates of each tile, in the order of [`Block::land`].
    pub fn tiles(self) -> impl Iterator<Item = (u16, u16)> {
        (0..BLOCK_SIDE * BLOCK_SIDE)
            .map(move |n| (self.x * BLOCK_SIDE + n % BLOCK_SIDE, self.y * BLOCK_SIDE + n / BLOCK_SIDE))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Row by row.
    pub land: [Land; 64],
    pub statics: Vec<Static>,
}

impl Block {
    pub fn filled(land: Land) -> Block {
        Block { land: [land; 64], statics: Vec::new() }
    }

    /// Where in `land` a tile is. Only the low three bits of each coordinate count.
    pub fn index(x: u16, y: u16) -> usize {
        usize::from(y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE)
    }
}

/// A tile of ground. `z` is the height of its north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Land {
    pub id: u16,
    pub z: i8,
}

impl Land {
    pub const GRASS: Land = Land { id: 3, z: 0 };
    /// The black nothing beyond the edge of a map.
    pub const VOID: Land = Land { id: 0x244, z: 0 };

    /// The client draws no ground for these, so that stairs can lead under it.
    pub fn is_hole(self) -> bool {
        matches!(self.id, 2 | 0x1DB | 0x1AE..=0x1B5)
    }
}

/// A wall, floor, tree or the like that is part of the map. `x` and `y` run from 0 to 7 within the block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Static {
    pub id: u16,
    pub x: u8,
    pub y: u8,
    pub z: i8,
    pub hue: u16,
}

impl Static {
    /// Which of its block's tiles it stands on.
    pub fn index(&self) -> usize {
        Block::index(self.x.into(), self.y.into())
    }
}

/// What the client's tile table says of a land or static id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileData<'a> {
    pub flags: TileFlags,
    pub height: u8,
    pub name: &'a str,
}

/// The low 32 bits of the client's tile flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileFlags(pub u32);

impl TileFlags {
    pub const NONE: TileFlags = TileFlags(0);
    pub const WALL: TileFlags = TileFlags(0x10);
    pub const IMPASSABLE: TileFlags = TileFlags(0x40);
    pub const WET: TileFlags = TileFlags(0x80);
    pub const SURFACE: TileFlags = TileFlags(0x200);
    pub const BRIDGE: TileFlags = TileFlags(0x400);
    pub const WINDOW: TileFlags = TileFlags(0x1000);
    pub const NO_SHOOT: TileFlags = TileFlags(0x2000);
    pub const FOLIAGE: TileFlags = TileFlags(0x2_0000);
    pub const ROOF: TileFlags = TileFlags(0x1000_0000);

    /// Whether any of the `wanted` flags is set.
    #[inline(always)]
    pub fn has(self, wanted: TileFlags) -> bool {
        self.0 & wanted.0 != 0
    }
}

impl BitOr for TileFlags {
    type Output = TileFlags;

    #[inline(always)]
    fn bitor(self, other: TileFlags) -> TileFlags {
        TileFlags(self.0 | other.0)
    }
}

/// Level grass from edge to edge.
pub(super) struct Flat;

impl TerrainSource for Flat {
    fn block(&self, _: BlockPosition) -> Block {
        Block::filled(Land::GRASS)
    }

    fn land_data(&self, _: u16) -> TileData<'_> {
        TileData { name: "grass", ..TileData::default() }
    }

    fn static_data(&self, _: u16) -> TileData<'_> {
        TileData::default()
    }

    fn fingerprint(&self) -> String {
        "flat".into()
    }

    fn facets_are_alike(&self) -> bool {
        true
    }
}
