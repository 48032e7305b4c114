//! The geometry of a shape: how far inside it a tile lies.

use super::format::{Point, ShapeEntry};
use crate::model::{Area, Facet};

const DEFAULT_LINE_WIDTH: u8 = 3;

/// Everything within `reach` of a chain of points, and what the chain encloses if it is `filled`.
pub struct StrokedPolyline {
    /// Never empty.
    points: Vec<[f32; 2]>,
    reach: f32,
    filled: bool,
}

impl StrokedPolyline {
    pub fn new(entry: &ShapeEntry) -> Result<StrokedPolyline, &'static str> {
        let (points, reach, filled): (Vec<Point>, _, _) =
            match (entry.rectangle, entry.circle, &entry.polygon, &entry.line) {
                (Some([x1, y1, x2, y2]), None, None, None) if x1 <= x2 && y1 <= y2 => {
                    (vec![[x1, y1], [x2, y1], [x2, y2], [x1, y2], [x1, y1]], 0.25, true)
                }
                (Some(_), None, None, None) => return Err("a rectangle is written west, north, east, south"),
                (None, Some([x, y, radius]), None, None) => (vec![[x, y], [x, y]], f32::from(radius) + 0.5, false),
                (None, None, Some(corners), None) if corners.len() >= 3 => {
                    ([corners, &corners[..1]].concat(), 0.25, true)
                }
                (None, None, Some(_), None) => return Err("a polygon needs at least 3 points"),
                (None, None, None, Some(points)) if points.len() >= 2 => {
                    (points.clone(), f32::from(entry.width.unwrap_or(DEFAULT_LINE_WIDTH)) / 2.0, false)
                }
                (None, None, None, Some(_)) => return Err("a line needs at least 2 points"),
                _ => return Err("a shape needs exactly one of `rectangle`, `circle`, `polygon` and `line`"),
            };
        if points.iter().any(|&[x, y]| x >= Facet::WIDTH || y >= Facet::HEIGHT) {
            return Err("a point lies off the map, which is 7168 by 4096 tiles");
        }
        if entry.width.is_some() && entry.line.is_none() {
            return Err("only a line has a `width`");
        }
        Ok(StrokedPolyline { points: points.iter().map(|point| point.map(f32::from)).collect(), reach, filled })
    }

    /// The smallest rectangle round the outline and a `margin`.
    pub fn bounds(&self, margin: f32) -> Area {
        let extent = |axis: usize| {
            let values = || self.points.iter().map(|point| point[axis]);
            let (least, most) = (values().fold(f32::MAX, f32::min), values().fold(0.0, f32::max));
            ((least - self.reach - margin) as u16, (most + self.reach + margin).ceil() as u16)
        };
        let ((x1, x2), (y1, y2)) = (extent(0), extent(1));
        Area { x1, y1, x2, y2 }
    }

    /// Tiles to the nearest edge: positive inside, negative outside.
    pub fn depth(&self, x: f32, y: f32) -> f32 {
        let mut nearest = f32::MAX;
        let mut is_enclosed = false;
        for &[[x1, y1], [x2, y2]] in self.points.array_windows() {
            let (dx, dy, px, py) = (x2 - x1, y2 - y1, x - x1, y - y1);
            let along = ((px * dx + py * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
            let (ox, oy) = (px - along * dx, py - along * dy);
            nearest = nearest.min(ox * ox + oy * oy);
            is_enclosed ^= (y1 > y) != (y2 > y) && px < dx * py / dy;
        }
        self.reach + if self.filled && is_enclosed { nearest.sqrt() } else { -nearest.sqrt() }
    }
}
