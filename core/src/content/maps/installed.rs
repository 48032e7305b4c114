//! A UO installation's terrain outlives every reload. Each load lays its own sandbox over it.

use std::sync::Arc;

use crate::model::terrain::{Block, BlockPosition, Terrain, TerrainSource, TileData};

impl TerrainSource for Arc<Terrain> {
    fn block(&self, at: BlockPosition) -> Block {
        Terrain::block(self, at)
    }

    fn land_data(&self, id: u16) -> TileData<'_> {
        Terrain::land_data(self, id)
    }

    fn static_data(&self, id: u16) -> TileData<'_> {
        Terrain::static_data(self, id)
    }

    fn fingerprint(&self) -> String {
        Terrain::fingerprint(self)
    }
}
