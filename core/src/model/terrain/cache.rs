//! Blocks in the form that walking needs, made on first use and found by indexing alone.

use std::sync::OnceLock;

use super::source::{BLOCK_SIDE, Block, BlockPosition, Land, Static, TerrainSource, TileFlags};
use crate::model::Facet;

/// A static with its tile data looked up.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub flags: TileFlags,
    pub id: u16,
    z: i8,
    height: u8,
}

impl Piece {
    pub fn base(&self) -> i16 {
        self.z as i16
    }

    pub fn top(&self) -> i16 {
        self.z as i16 + self.height as i16
    }

    /// Where feet rest on it: halfway up a stair, on top of anything else.
    pub fn level(&self) -> i16 {
        if self.flags.has(TileFlags::BRIDGE) { self.z as i16 + self.height as i16 / 2 } else { self.top() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Firm,
    Water,
    Impassable,
    Hole,
}

/// Everything on one tile, from the cellar to the roof.
pub(super) struct Column<'a> {
    pub land_id: u16,
    pub ground: Ground,
    /// The land's lowest corner, its standing height and its highest corner.
    pub low: i16,
    pub centre: i16,
    pub high: i16,
    pub pieces: &'a [Piece],
}

#[derive(Clone, Copy)]
struct Cell {
    id: u16,
    z: i8,
    ground: Ground,
}

pub(super) struct Prepared {
    cells: [Cell; 64],
    /// Tile `n` has `pieces[starts[n]..starts[n + 1]]`.
    starts: [u16; 65],
    pieces: Box<[Piece]>,
}

impl Prepared {
    /// `built` is what players have put on it, each with its flags and height.
    pub fn new(block: Block, built: Vec<(Static, TileFlags, u8)>, source: &dyn TerrainSource) -> Prepared {
        let mut things = built;
        for thing in block.statics {
            let data = source.static_data(thing.id);
            things.push((thing, data.flags, data.height));
        }
        things.truncate(u16::MAX.into());
        things.sort_by_key(|(thing, ..)| (thing.index(), thing.z));
        let pieces = things.iter().map(|&(thing, flags, height)| Piece { flags, id: thing.id, z: thing.z, height });
        Prepared {
            cells: block.land.map(|land| Cell { id: land.id, z: land.z, ground: ground_of(land, source) }),
            starts: std::array::from_fn(|n| things.partition_point(|(thing, ..)| thing.index() < n) as u16),
            pieces: pieces.collect(),
        }
    }

    pub fn corner(&self, x: u16, y: u16) -> i16 {
        self.cells[Block::index(x, y)].z as i16
    }

    /// `beyond` gives the height of a corner that belongs to another block.
    pub fn column(&self, x: u16, y: u16, beyond: impl Fn(u16, u16) -> i16) -> Column<'_> {
        let n = Block::index(x, y);
        let cell = self.cells[n];
        let own = cell.z as i16;
        let (east, south, far) = if x % BLOCK_SIDE < BLOCK_SIDE - 1 && y % BLOCK_SIDE < BLOCK_SIDE - 1 {
            (self.cells[n + 1].z as i16, self.cells[n + 8].z as i16, self.cells[n + 9].z as i16)
        } else {
            (beyond(x + 1, y), beyond(x, y + 1), beyond(x + 1, y + 1))
        };
        let gentler_diagonal = if (own - far).abs() > (east - south).abs() { east + south } else { own + far };
        Column {
            land_id: cell.id,
            ground: cell.ground,
            low: own.min(east).min(south).min(far),
            centre: gentler_diagonal >> 1,
            high: own.max(east).max(south).max(far),
            pieces: &self.pieces[self.starts[n] as usize..self.starts[n + 1] as usize],
        }
    }
}

fn ground_of(land: Land, source: &dyn TerrainSource) -> Ground {
    let flags = source.land_data(land.id).flags;
    if land.is_hole() {
        Ground::Hole
    } else if flags.has(TileFlags::WET) && flags.has(TileFlags::IMPASSABLE) {
        Ground::Water
    } else if flags.has(TileFlags::IMPASSABLE) {
        Ground::Impassable
    } else {
        Ground::Firm
    }
}

/// Blocks along one side of a page.
const PAGE_SIDE: usize = 16;
const PAGE_COLUMNS: usize = Facet::WIDTH as usize / BLOCK_SIDE as usize / PAGE_SIDE;
const PAGE_ROWS: usize = Facet::HEIGHT as usize / BLOCK_SIDE as usize / PAGE_SIDE;

type Page = [OnceLock<Box<Prepared>>; PAGE_SIDE * PAGE_SIDE];

/// Two levels, so that land where nobody has been costs next to no memory.
pub(super) struct Cache {
    pages: Box<[OnceLock<Box<Page>>]>,
    facets: usize,
}

impl Cache {
    pub fn new(facets_are_alike: bool) -> Cache {
        let facets = if facets_are_alike { 1 } else { 2 };
        Cache { pages: (0..facets * PAGE_COLUMNS * PAGE_ROWS).map(|_| OnceLock::new()).collect(), facets }
    }

    /// `at` must lie inside the facet.
    pub fn get(&self, at: BlockPosition, prepare: impl FnOnce() -> Prepared) -> &Prepared {
        let (x, y) = (at.x as usize, at.y as usize);
        let facet = at.facet as usize & (self.facets - 1);
        let page = &self.pages[(facet * PAGE_ROWS + y / PAGE_SIDE) * PAGE_COLUMNS + x / PAGE_SIDE];
        let page = page.get_or_init(|| Box::new([const { OnceLock::new() }; _]));
        page[y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE].get_or_init(|| Box::new(prepare()))
    }
}
