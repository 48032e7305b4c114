//! The ground and what is built on it: where one can stand, step and see.

mod buildings;
mod cache;
mod paths;
mod scenery;
mod sight;
mod source;
#[cfg(test)]
mod tests;
mod walking;

use std::{fmt, sync::Arc};

use rustc_hash::FxHashMap;

pub use buildings::{Building, BuildingPiece};
use cache::{Cache, Column, Prepared};
pub use scenery::Scenery;
pub use source::{BLOCK_SIDE, Block, BlockPosition, Land, Static, TerrainSource, TileData, TileFlags};
pub use walking::WalkerKind;

use super::{Area, Facet, Position, prefetch};

/// The map, which never changes and is shared with the frontends, and what players have built on it.
pub struct Terrain {
    source: Arc<dyn TerrainSource>,
    flat_patches: Vec<Area>,
    cache: Arc<Cache>,
    built: FxHashMap<BlockPosition, buildings::BuiltBlock>,
}

impl Terrain {
    pub fn new(source: Box<dyn TerrainSource>) -> Terrain {
        let cache = Arc::new(Cache::new(source.facets_are_alike()));
        Terrain { cache, source: source.into(), flat_patches: Vec::new(), built: FxHashMap::default() }
    }

    /// The same map, which a world can build on.
    pub fn without_buildings(&self) -> Terrain {
        let (source, cache) = (self.source.clone(), self.cache.clone());
        Terrain { source, cache, flat_patches: self.flat_patches.clone(), built: FxHashMap::default() }
    }

    /// Grass everywhere, at height 0.
    pub fn flat() -> Terrain {
        Terrain::new(Box::new(source::Flat))
    }

    /// Replaces whatever is in `area`, on both facets, with bare grass at height 0.
    pub fn with_flat_patch(mut self, area: Area) -> Terrain {
        self.flat_patches.push(area);
        Terrain { cache: Arc::new(Cache::new(self.source.facets_are_alike())), ..self }
    }

    /// Tells one terrain from another. Letters, digits and hyphens only.
    pub fn fingerprint(&self) -> String {
        self.source.fingerprint()
    }

    /// Where the built-in painter has put anything but open sea. The areas may overlap.
    pub fn painted_areas(&self) -> Vec<Area> {
        [self.source.painted_areas(), self.flat_patches.clone()].concat()
    }

    /// A block as a UO client stores it, flat patches included. Nothing is kept, so a whole facet can be exported.
    pub fn block(&self, at: BlockPosition) -> Block {
        if at.x >= BlockPosition::COLUMNS || at.y >= BlockPosition::ROWS {
            return Block::filled(Land::VOID);
        }
        let mut block = self.source.block(at);
        for patch in self.flat_patches.iter().filter(|patch| patch.overlaps(&at.area())) {
            for (x, y) in at.tiles().filter(|&(x, y)| patch.contains(Position::new(at.facet, x, y, 0))) {
                block.land[Block::index(x, y)] = Land::GRASS;
                block.statics.retain(|thing| thing.index() != Block::index(x, y));
            }
        }
        block
    }

    pub fn land_data(&self, id: u16) -> TileData<'_> {
        self.source.land_data(id)
    }

    pub fn static_data(&self, id: u16) -> TileData<'_> {
        self.source.static_data(id)
    }

    pub fn prefetch(&self, at: Position) {
        prefetch(self.prepared(at.facet, at.x, at.y));
    }

    /// Coordinates past the edge of the facet give the block at the edge.
    fn prepared(&self, facet: Facet, x: u16, y: u16) -> &Prepared {
        let at = BlockPosition::of_tile(facet, x.min(Facet::WIDTH - 1), y.min(Facet::HEIGHT - 1));
        let bare = || self.cache.get(at, || Prepared::new(self.block(at), Vec::new(), self.source.as_ref()));
        self.prepared_with_buildings(at).unwrap_or_else(bare)
    }

    fn column(&self, at: Position) -> Option<Column<'_>> {
        let beyond = |x, y| self.prepared(at.facet, x, y).corner(x, y);
        (at.x < Facet::WIDTH && at.y < Facet::HEIGHT)
            .then(|| self.prepared(at.facet, at.x, at.y).column(at.x, at.y, beyond))
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Terrain({})", self.fingerprint())
    }
}
