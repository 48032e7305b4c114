//! Tells a doorway by its shape: a gap of one or two tiles in a wall, with a roof on at least one side.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;

use crate::model::{
    Area, Direction, Facet, Position,
    terrain::{BLOCK_SIDE, BlockPosition, Terrain, TileFlags, WalkerKind},
};

/// Anything lower is a fence or a counter.
const LEAST_WALL_HEIGHT: u8 = 16;
/// By how much the foot of a wall and the floor beside it may differ.
const LEEWAY: i8 = 5;
/// How far from a wall the tiles lie that decide whether it ends in a doorway.
const MARGIN: u16 = 4;

/// The way that a wall runs, and the item templates of the leaves of a single and of a double door in it.
const DOORS: [(Direction, [&[&str]; 2]); 2] = [
    (Direction::East, [&["door"], &["door", "east_door"]]),
    (Direction::South, [&["side_door"], &["north_door", "side_door"]]),
];

/// The door for each tile of every doorway whose west or north side is in the area.
pub(super) fn find(terrain: &Terrain, facet: Facet, area: Area) -> BTreeMap<Position, &'static str> {
    let walls = Walls::around(terrain, facet, area);
    let mut doors = BTreeMap::new();
    for (&jamb, (along, sizes)) in iproduct!(walls.feet.iter().filter(|&&foot| area.contains(foot)), DOORS) {
        for leaves in sizes {
            let gap = walls.doorway(jamb, along, leaves.len() as i32).unwrap_or_default();
            doors.extend(gap.into_iter().zip(leaves.iter().copied()));
        }
    }
    doors
}

struct Walls<'a> {
    terrain: &'a Terrain,
    /// Where each piece of wall stands.
    feet: BTreeSet<Position>,
}

impl Walls<'_> {
    fn around(terrain: &Terrain, facet: Facet, area: Area) -> Walls<'_> {
        let blocks = |low: u16, high: u16| low.saturating_sub(MARGIN) / BLOCK_SIDE..=(high + MARGIN) / BLOCK_SIDE;
        let mut feet = BTreeSet::new();
        for (x, y) in iproduct!(blocks(area.x1, area.x2), blocks(area.y1, area.y2)) {
            for piece in terrain.block(BlockPosition { facet, x, y }).statics {
                let tile = terrain.static_data(piece.id);
                let is_wall = tile.flags.has(TileFlags::WALL | TileFlags::WINDOW) && tile.height >= LEAST_WALL_HEIGHT;
                let (x, y) = (x * BLOCK_SIDE + u16::from(piece.x), y * BLOCK_SIDE + u16::from(piece.y));
                if is_wall && tile.flags.has(TileFlags::IMPASSABLE) {
                    feet.insert(Position::new(facet, x, y, piece.z));
                }
            }
        }
        Walls { terrain, feet }
    }

    fn stands_at(&self, at: Position) -> bool {
        let [lowest, highest] = [-LEEWAY, LEEWAY].map(|dz| Position { z: at.z.saturating_add(dz), ..at });
        self.feet.range(lowest..=highest).next().is_some()
    }

    /// The tiles of the doorway of this width that begins next to the jamb, if there is one.
    fn doorway(&self, jamb: Position, along: Direction, width: i32) -> Option<Vec<Position>> {
        let (dx, dy) = along.offset();
        let tile = |on: i32, aside: i32| jamb.offset(dx * on + dy * aside, dy * on + dx * aside);
        let is_wall = |on, aside| tile(on, aside).is_some_and(|at| self.stands_at(at));
        let is_between_walls = |aside| is_wall(0, aside) && is_wall(width + 1, aside);
        let is_pillar = |on| !(is_wall(on - 1, 0) || is_wall(on + 1, 0) || is_wall(on, -1) || is_wall(on, 1));
        let is_in_a_passage = || is_between_walls(-1) || is_between_walls(1);
        if is_wall(1, 0) || !is_between_walls(0) || is_pillar(0) || is_pillar(width + 1) || is_in_a_passage() {
            return None;
        }
        (1..=width).map(|on| self.threshold(tile(on, 0)?, along)).collect()
    }

    /// Where one stands on that tile, if one can walk through it and into a building.
    fn threshold(&self, tile: Position, along: Direction) -> Option<Position> {
        let at = self.terrain.stand_at(tile).filter(|at| at.z.abs_diff(tile.z) <= LEEWAY.unsigned_abs())?;
        let [front, back] = [2, -2].map(|turn| self.terrain.step(at, along.turned(turn), WalkerKind::Player));
        [front?, back?].into_iter().any(|side| self.terrain.is_indoors(side)).then_some(at)
    }
}
