//! Lines of sight.

use super::cache::{Column, Ground};
use super::{Terrain, TileFlags};
use crate::model::Position;

const EYE_HEIGHT: i32 = 14;

impl Terrain {
    /// Whether nothing lies between the eyes of two who stand there. The answer is the same both ways.
    pub fn sees(&self, from: Position, to: Position) -> bool {
        if from.facet != to.facet {
            return false;
        }
        let (from, to) = (from.min(to), from.max(to));
        let tiles = i32::from(from.distance(to));
        let (eye, far_eye) = (i32::from(from.z) + EYE_HEIGHT, i32::from(to.z) + EYE_HEIGHT);
        if tiles == 0 {
            return self.column(from).is_some_and(|column| !column.has_floor_between(eye, far_eye));
        }
        // Measured in half tiles, to know the line's height where it enters and leaves each tile.
        let along = |start: i32, end: i32, halves: i32| {
            start + ((end - start) * halves.clamp(0, 2 * tiles) + tiles).div_euclid(2 * tiles)
        };
        let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        self.column(from).is_some()
            && self.column(to).is_some()
            && (0..=tiles).all(|n| {
                let (entry, exit) = (along(eye, far_eye, 2 * n - 1), along(eye, far_eye, 2 * n + 1));
                let (low, high) = (entry.min(exit), entry.max(exit));
                let is_end = n == 0 || n == tiles;
                let column = from.offset(along(0, dx, 2 * n), along(0, dy, 2 * n)).and_then(|at| self.column(at));
                column.is_some_and(|column| {
                    !column.has_floor_between(low, high) && (is_end || !column.has_obstacle_between(low, high))
                })
            })
    }
}

impl Column<'_> {
    fn has_floor_between(&self, low: i32, high: i32) -> bool {
        let cover = TileFlags::SURFACE | TileFlags::ROOF;
        self.pieces.iter().any(|piece| piece.flags.has(cover) && (low + 1..=high).contains(&piece.base().into()))
    }

    fn has_obstacle_between(&self, low: i32, high: i32) -> bool {
        let meets = |base: i16, top: i16| i32::from(base) <= high && low <= i32::from(top);
        let opaque = TileFlags::NO_SHOOT | TileFlags::WINDOW;
        let hill = match self.ground {
            Ground::Hole => false,
            // Nothing is dug under a mountain, so it is solid all the way down.
            Ground::Impassable if self.pieces.is_empty() => meets(i16::MIN, self.high),
            _ => meets(self.low, self.high),
        };
        hill || self.pieces.iter().any(|piece| piece.flags.has(opaque) && meets(piece.base(), piece.level()))
    }
}
