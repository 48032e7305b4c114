//! Stretches of ground: seas, woods, mountains, roads and fields.

use toml::Spanned;

use super::canvas::{Canvas, WallJoins};
use super::format::{ShapeEntry, SpannedName};
use super::outline::StrokedPolyline;
use super::palette::{Palette, TileKindId};
use super::{noise, source::MapSource};
use crate::{
    content::ContentResult,
    model::{Area, terrain::TileFlags},
};

const SHORE_WIDTH: f32 = 3.0;
/// Height gained for each tile inwards from the edge of a hill.
const SLOPE: f32 = 3.0;
/// How far a way through a mountain is levelled beyond its edge. A tile takes its corners from its neighbours, so
/// without this the way would tilt up at its sides.
const CUTTING_WIDTH: f32 = 1.5;
/// From the middle of a canvas to its farthest tile.
const CANVAS_RADIUS: f32 = 6.5;
/// Tiles from one thing on a verge to the next.
const VERGE_SPACING: u16 = 16;
/// Wavelength of a rough edge, as a multiple of how far it strays.
const WAVELENGTH: u16 = 4;

pub struct Shape {
    pub bounds: Area,
    outline: StrokedPolyline,
    rough: u8,
    ground: Option<TileKindId>,
    shore: Option<TileKindId>,
    rise: i8,
    over: Vec<TileKindId>,
    /// Each thing with the share of tiles taken by it and those before it.
    scatter: Vec<(TileKindId, f32)>,
    fence: Option<(TileKindId, [u16; 4])>,
    verge: Option<TileKindId>,
}

impl Shape {
    pub fn is_open_sea(&self, palette: &Palette) -> bool {
        let is_water = self.ground.is_some_and(|ground| palette.kind(ground).flags.has(TileFlags::WET));
        is_water && self.shore.is_none() && self.scatter.is_empty() && self.fence.is_none()
    }

    pub fn new(entry: &Spanned<ShapeEntry>, source: &MapSource, palette: &Palette) -> ContentResult<Shape> {
        let fault = |cause: &str| source.error(entry.span(), cause);
        let entry = entry.as_ref();
        let outline = StrokedPolyline::new(entry).map_err(fault)?;
        let ground = |name: &SpannedName| palette.ground(name, source);
        let mut share = 0.0;
        let mut scatter = Vec::new();
        for (name, percent) in &entry.scatter {
            share += percent / 100.0;
            if !(0.0..=100.0).contains(percent) || share > 1.001 {
                return Err(fault("`scatter` gives percentages of the tiles, which together cannot pass 100"));
            }
            scatter.push((palette.thing(name, source)?, share));
        }
        let fence = match (&entry.fence, entry.rectangle) {
            (Some(name), Some(sides)) if entry.rough == 0 => Some((palette.thing(name, source)?, sides)),
            (Some(_), _) => return Err(fault("a `fence` goes only round a rectangle that is not `rough`")),
            (None, _) => None,
        };
        Ok(Shape {
            bounds: outline.bounds(f32::from(entry.rough) + CUTTING_WIDTH),
            outline,
            rough: entry.rough,
            ground: entry.ground.as_ref().map(ground).transpose()?,
            shore: entry.shore.as_ref().map(ground).transpose()?,
            rise: entry.rise,
            over: entry.over.iter().map(ground).collect::<Result<_, _>>()?,
            scatter,
            fence,
            verge: entry.verge.as_ref().map(|name| palette.thing(name, source)).transpose()?,
        })
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        let middle = self.outline.depth(f32::from(canvas.block.x1) + 3.5, f32::from(canvas.block.y1) + 3.5);
        let slack = CANVAS_RADIUS + f32::from(self.rough);
        if middle + slack < -CUTTING_WIDTH {
            return;
        }
        // Most blocks lie so far inside that their tiles need not be measured one by one.
        let is_deep = middle - slack > SHORE_WIDTH.max(f32::from(self.rise).abs() / SLOPE);
        if let Some(ground) = self.ground.filter(|_| is_deep && self.rise == 0 && self.over.is_empty()) {
            canvas.flood(ground);
            if self.scatter.is_empty() {
                return;
            }
        }
        for (x, y) in canvas.tiles_in(&self.bounds) {
            if self.over.is_empty() || self.over.contains(&canvas.ground(x, y)) {
                self.paint_tile(canvas, x, y, if is_deep { middle } else { self.depth(x, y) });
            }
        }
    }

    fn depth(&self, x: u16, y: u16) -> f32 {
        let exact = self.outline.depth(x.into(), y.into());
        if self.rough == 0 {
            return exact;
        }
        exact + f32::from(self.rough) * noise::swell(x, y, u16::from(self.rough) * WAVELENGTH)
    }

    fn paint_tile(&self, canvas: &mut Canvas, x: u16, y: u16, depth: f32) {
        if depth < 0.0 {
            self.paint_outside(canvas, x, y, -depth);
            return;
        }
        let shore = self.shore.filter(|_| depth < SHORE_WIDTH);
        if let Some(ground) = shore.or(self.ground) {
            canvas.lay(x, y, ground, self.height(x, y, depth));
        }
        let z = canvas.height(x, y);
        if let Some((fence, joins)) = self.fence_at(x, y) {
            canvas.put(x, y, z, fence, joins);
        } else if let Some(thing) = self.scattered_at(x, y).filter(|_| shore.is_none() && canvas.is_bare(x, y)) {
            canvas.put(x, y, z, thing, WallJoins::default());
        }
    }

    fn paint_outside(&self, canvas: &mut Canvas, x: u16, y: u16, distance: f32) {
        let (old, z) = (canvas.ground(x, y), canvas.height(x, y));
        if canvas.palette.kind(old).flags.has(TileFlags::IMPASSABLE) {
            if z > 0 && distance <= CUTTING_WIDTH && self.ground.is_some() && self.rise == 0 {
                canvas.lay(x, y, old, 0);
            }
        } else if let Some(thing) = self.verge {
            let is_its_turn = distance < 1.0 && (x + y).is_multiple_of(VERGE_SPACING);
            if is_its_turn && self.ground != Some(old) && canvas.is_bare(x, y) {
                canvas.put(x, y, z, thing, WallJoins::default());
            }
        }
    }

    /// A hollow has a level floor; a hill has crags.
    fn height(&self, x: u16, y: u16, depth: f32) -> i8 {
        let climbed = (depth * SLOPE).min(f32::from(self.rise).abs());
        match self.rise {
            1.. => (climbed * (0.75 + 0.25 * noise::swell(x, y, 6))) as i8,
            _ => -climbed as i8,
        }
    }

    fn fence_at(&self, x: u16, y: u16) -> Option<(TileKindId, WallJoins)> {
        let (fence, [x1, y1, x2, y2]) = self.fence?;
        let (runs_across, runs_down) = (y == y1 || y == y2, x == x1 || x == x2);
        (runs_across || runs_down)
            .then_some((fence, WallJoins { west: runs_across && x > x1, north: runs_down && y > y1 }))
    }

    fn scattered_at(&self, x: u16, y: u16) -> Option<TileKindId> {
        let salt = u32::from(self.bounds.x1) << 16 | u32::from(self.bounds.y2);
        let roll = noise::fraction(x, y, salt);
        self.scatter.iter().find(|&&(_, share)| roll < share).map(|&(thing, _)| thing)
    }
}
