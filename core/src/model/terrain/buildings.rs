//! The layer of walls and floors that players build. Walking, sight and paths read it as they read the map.

use std::sync::{Arc, OnceLock};

use super::{BLOCK_SIDE, BlockPosition, Static, Terrain, TileFlags, cache::Prepared};
use crate::model::{Area, ItemId, Position};

/// A wall, a floor or a roof tile, placed from its building's north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildingPiece {
    pub id: u16,
    pub x: u8,
    pub y: u8,
    pub z: i8,
    pub flags: TileFlags,
    pub height: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Building {
    /// The item that stands for it in the world.
    pub foundation: ItemId,
    pub corner: Position,
    /// What its walls enclose, with the walls.
    pub footprint: Area,
    pub pieces: Arc<[BuildingPiece]>,
}

impl Building {
    /// Eaves reach one tile past the footprint.
    fn blocks(&self) -> impl Iterator<Item = BlockPosition> + use<> {
        let (facet, Area { x1, y1, x2, y2 }) = (self.corner.facet, self.footprint);
        let span = |low: u16, high: u16| low / BLOCK_SIDE..=(high + 1) / BLOCK_SIDE;
        itertools::iproduct!(span(x1, x2), span(y1, y2)).map(move |(x, y)| BlockPosition { facet, x, y })
    }
}

/// A block that has buildings on it. It is prepared on first use, as any other.
#[derive(Default)]
pub(super) struct BuiltBlock {
    buildings: Vec<Arc<Building>>,
    prepared: OnceLock<Box<Prepared>>,
}

impl Terrain {
    pub fn add_building(&mut self, building: Building) {
        let building = Arc::new(building);
        for at in building.blocks() {
            let block = self.built.entry(at).or_default();
            block.buildings.push(building.clone());
            block.prepared = OnceLock::new();
        }
    }

    /// Removes the one that covers this tile.
    pub fn remove_building(&mut self, inside: Position) {
        let Some(gone) = self.building_at(inside).cloned() else { return };
        for at in gone.blocks() {
            let mut buildings = self.built.remove(&at).unwrap_or_default().buildings;
            buildings.retain(|other| other.foundation != gone.foundation);
            if !buildings.is_empty() {
                self.built.insert(at, BuiltBlock { buildings, prepared: OnceLock::new() });
            }
        }
    }

    pub fn building_at(&self, at: Position) -> Option<&Arc<Building>> {
        let block = self.built.get(&BlockPosition::of_tile(at.facet, at.x, at.y))?;
        block.buildings.iter().find(|building| building.footprint.contains(at))
    }

    pub(super) fn prepared_with_buildings(&self, at: BlockPosition) -> Option<&Prepared> {
        let built = self.built.get(&at)?;
        Some(built.prepared.get_or_init(|| {
            let mut pieces = Vec::new();
            for building in &built.buildings {
                for piece in building.pieces.iter() {
                    let (x, y) = (building.corner.x + u16::from(piece.x), building.corner.y + u16::from(piece.y));
                    if BlockPosition::of_tile(at.facet, x, y) == at {
                        let (x, y) = ((x % BLOCK_SIDE) as u8, (y % BLOCK_SIDE) as u8);
                        let z = building.corner.z.saturating_add(piece.z);
                        pieces.push((Static { id: piece.id, x, y, z, hue: 0 }, piece.flags, piece.height));
                    }
                }
            }
            Box::new(Prepared::new(self.block(at), pieces, self.source.as_ref()))
        }))
    }
}
