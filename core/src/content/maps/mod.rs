//! The built-in terrain: shapes and building plans written as text, and painted a block at a time when first needed.

mod building;
mod canvas;
mod format;
mod noise;
mod outline;
mod palette;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use building::{Building, Catalogue};
use canvas::Canvas;
use format::{MapFile, Name};
use palette::Palette;
use shape::Shape;

use crate::model::terrain::{BLOCK_SIDE, Block, BlockPosition, Terrain, TerrainSource, TileData};
use crate::model::{Area, Facet};

/// Part of the fingerprint. Raise it when the same files would be painted differently.
const PAINTER_VERSION: u64 = 1;
/// Tiles along one side of a square of the index.
const SHEET_SIDE: u16 = 128;
const SHEET_COLUMNS: u16 = Facet::WIDTH / SHEET_SIDE;
const SHEET_ROWS: u16 = Facet::HEIGHT / SHEET_SIDE;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct MapError {
    pub path: String,
    /// Bytes of the file's text.
    pub span: Range<usize>,
    pub cause: String,
}

/// Builds the terrain from the path and the text of each map file. Both facets get the same geography.
pub fn build(files: &[(&str, &str)]) -> Result<Terrain, MapError> {
    let mut sources = files.iter().map(|&(path, text)| Source::parse(path, text)).collect::<Result<Vec<_>, _>>()?;
    sources.sort_by_key(|source| (source.map.layer, source.path));
    let palette = Palette::new(&sources)?;
    let catalogue = Catalogue::new(&sources, &palette)?;
    let mut strokes = Vec::new();
    for source in &sources {
        for entry in &source.map.shapes {
            strokes.push(Stroke::Shape(Shape::new(entry, source, &palette)?));
        }
        for entry in &source.map.buildings {
            strokes.push(Stroke::Building(catalogue.build(entry, source)?));
        }
    }
    let fingerprint = sources.iter().fold(PAINTER_VERSION, |hash, source| noise::digest(hash, source.text));
    Ok(Terrain::new(Box::new(Atlas { sheets: index(&strokes), strokes, palette, fingerprint })))
}

struct Source<'a> {
    path: &'a str,
    text: &'a str,
    map: MapFile,
}

impl<'a> Source<'a> {
    fn parse(path: &'a str, text: &'a str) -> Result<Source<'a>, MapError> {
        let map = toml::from_str(text).map_err(|error| MapError {
            path: path.into(),
            span: error.span().unwrap_or_default(),
            cause: error.message().into(),
        })?;
        Ok(Source { path, text, map })
    }

    fn error(&self, span: Range<usize>, cause: impl Into<String>) -> MapError {
        MapError { path: self.path.into(), span, cause: cause.into() }
    }

    /// What `name` stands for in a table of `what`s.
    fn look_up<T: Clone>(&self, what: &str, table: &BTreeMap<String, T>, name: &Name) -> Result<T, MapError> {
        table.get(name.as_ref()).cloned().ok_or_else(|| {
            let nearest = table.keys().min_by_key(|known| strsim::levenshtein(known, name.as_ref()));
            let hint = nearest.map(|known| format!("; the nearest is `{known}`")).unwrap_or_default();
            self.error(name.span(), format!("there is no {what} called `{name}`{hint}"))
        })
    }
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

fn sheet_number(column: u16, row: u16) -> usize {
    usize::from(row) * usize::from(SHEET_COLUMNS) + usize::from(column)
}

fn index(strokes: &[Stroke]) -> Vec<Vec<usize>> {
    let mut sheets = vec![Vec::new(); sheet_number(0, SHEET_ROWS)];
    for (number, bounds) in strokes.iter().map(Stroke::bounds).enumerate() {
        for row in bounds.y1 / SHEET_SIDE..=(bounds.y2 / SHEET_SIDE).min(SHEET_ROWS - 1) {
            for column in bounds.x1 / SHEET_SIDE..=(bounds.x2 / SHEET_SIDE).min(SHEET_COLUMNS - 1) {
                sheets[sheet_number(column, row)].push(number);
            }
        }
    }
    sheets
}

struct Atlas {
    palette: Palette,
    strokes: Vec<Stroke>,
    /// For each square of the facet, the strokes that touch it, in painting order.
    sheets: Vec<Vec<usize>>,
    fingerprint: u64,
}

impl TerrainSource for Atlas {
    fn block(&self, at: BlockPosition) -> Block {
        let mut canvas = Canvas::new(at, &self.palette);
        let blocks = SHEET_SIDE / BLOCK_SIDE;
        for stroke in self.sheets[sheet_number(at.x / blocks, at.y / blocks)].iter().map(|&n| &self.strokes[n]) {
            match stroke {
                _ if !stroke.bounds().overlaps(&canvas.bounds) => {}
                Stroke::Shape(shape) => shape.paint(&mut canvas),
                Stroke::Building(building) => building.paint(&mut canvas),
            }
        }
        canvas.finish()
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

    fn facets_are_alike(&self) -> bool {
        true
    }
}
