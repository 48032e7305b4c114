//! The tiles and plans of the map files, from which players' houses are drawn too.

use super::{building::BuildingPlans, canvas::Canvas, palette::Palette, source::MapSource};
use crate::{
    content::ContentFiles,
    model::{
        Facet,
        terrain::{BLOCK_SIDE, BlockPosition, BuildingPiece},
    },
};

pub struct MapParts<'a> {
    pub(super) sources: Vec<MapSource<'a>>,
    pub(super) palette: Palette,
    pub(super) plans: BuildingPlans,
}

impl MapParts<'_> {
    /// Reads the files in `templates/maps/`. `None` after a fault in them.
    pub fn open(shard: &ContentFiles) -> Option<MapParts<'_>> {
        let files = shard.under("templates/maps/", ".toml");
        let sources: Vec<_> = files.map(|(_, file)| Some(MapSource { file, map: shard.decode(file)? })).collect();
        let mut sources: Vec<_> = sources.into_iter().collect::<Option<_>>()?;
        sources.sort_by_key(|source| source.map.layer);
        let palette = shard.note(Palette::new(&sources))?;
        let plans = shard.note(BuildingPlans::new(&sources, &palette))?;
        Some(MapParts { sources, palette, plans })
    }

    /// A plan built in a style, and its width and depth. The ground that it would lay is left out.
    pub fn pieces(&self, plan: &str, style: Option<&str>) -> Result<(Vec<BuildingPiece>, (u8, u8)), String> {
        let building = self.plans.at_origin(plan, style)?;
        let (width, depth) = (building.bounds.x2, building.bounds.y2);
        let mut pieces = Vec::new();
        for (x, y) in itertools::iproduct!(0..=width / BLOCK_SIDE, 0..=depth / BLOCK_SIDE) {
            let mut canvas = Canvas::new(BlockPosition { facet: Facet::default(), x, y }, &self.palette);
            building.paint(&mut canvas);
            for thing in canvas.finish(&[]).statics {
                let data = self.palette.static_data(thing.id);
                let (x, y) = ((x * BLOCK_SIDE) as u8 + thing.x, (y * BLOCK_SIDE) as u8 + thing.y);
                pieces.push(BuildingPiece { id: thing.id, x, y, z: thing.z, flags: data.flags, height: data.height });
            }
        }
        Ok((pieces, (width as u8, depth as u8)))
    }
}
