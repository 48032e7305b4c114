//! The built-in terrain: shapes and building plans written as text, and painted a block at a time when first needed.

mod blend;
mod building;
mod canvas;
mod format;
mod installed;
mod noise;
mod outline;
mod palette;
mod parts;
mod shape;
mod source;
#[cfg(test)]
mod tests;

use blend::Blend;
use building::Building;
use canvas::Canvas;
use palette::Palette;
pub use parts::MapParts;
use shape::Shape;

use super::{ContentFiles, grid::Grid};
use crate::model::{
    Area,
    terrain::{Block, BlockPosition, Terrain, TerrainSource, TileData},
};

/// Part of the fingerprint. Raise it when the same files would be painted differently.
const PAINTER_VERSION: u64 = 2;

/// Paints the map files. Both facets get the same geography.
pub fn paint(MapParts { sources, mut palette, plans }: MapParts, shard: &ContentFiles) -> Terrain {
    let (mut strokes, mut blends) = (Vec::new(), Vec::new());
    for source in &sources {
        for entry in &source.map.blend {
            blends.extend(shard.note(Blend::new(entry, source, &mut palette)));
        }
        for entry in &source.map.shapes {
            strokes.extend(shard.note(Shape::new(entry, source, &palette)).map(Stroke::Shape));
        }
        for entry in &source.map.buildings {
            strokes.extend(shard.note(plans.build(entry, source)).map(Stroke::Building));
        }
    }
    let fingerprint = sources.iter().fold(PAINTER_VERSION, |hash, source| noise::digest(hash, &source.file.text));
    let reaches: Vec<_> = strokes.iter().map(|stroke| canvas::with_margin(stroke.bounds())).collect();
    let grid = Grid::new(reaches.iter().enumerate());
    Terrain::new(Box::new(PaintedTerrain { grid, strokes, blends, palette, fingerprint }))
}

enum Stroke {
    Shape(Shape),
    Building(Building),
}

impl Stroke {
    fn bounds(&self) -> &Area {
        match self {
            Stroke::Shape(shape) => &shape.bounds,
            Stroke::Building(building) => &building.bounds,
        }
    }
}

struct PaintedTerrain {
    palette: Palette,
    strokes: Vec<Stroke>,
    blends: Vec<Blend>,
    /// The number of each stroke, in painting order.
    grid: Grid<usize>,
    fingerprint: u64,
}

impl TerrainSource for PaintedTerrain {
    fn block(&self, at: BlockPosition) -> Block {
        let mut canvas = Canvas::new(at, &self.palette);
        for stroke in self.grid.near(canvas.block.x1, canvas.block.y1).iter().map(|&n| &self.strokes[n]) {
            match stroke {
                _ if !stroke.bounds().overlaps(&canvas.bounds) => {}
                Stroke::Shape(shape) => shape.paint(&mut canvas),
                Stroke::Building(building) => building.paint(&mut canvas),
            }
        }
        canvas.finish(&self.blends)
    }

    fn land_data(&self, id: u16) -> TileData<'_> {
        self.palette.land_data(id)
    }

    fn static_data(&self, id: u16) -> TileData<'_> {
        self.palette.static_data(id)
    }

    fn fingerprint(&self) -> String {
        format!("built-in-{:08x}", self.fingerprint >> 32)
    }

    fn painted_areas(&self) -> Vec<Area> {
        let is_sea = |stroke: &Stroke| matches!(stroke, Stroke::Shape(shape) if shape.is_open_sea(&self.palette));
        self.strokes.iter().filter(|stroke| !is_sea(stroke)).map(|stroke| *stroke.bounds()).collect()
    }

    fn facets_are_alike(&self) -> bool {
        true
    }
}
