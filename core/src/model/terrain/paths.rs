//! Finding a way on foot.

use pathfinding::directed::astar::astar;

use super::walking::BODY_HEIGHT;
use super::{Terrain, WalkerKind};
use crate::model::{Direction, Position};

const STRAIGHT_COST: u32 = 10;
/// A diagonal takes no longer, but a path that thinks so zigzags.
const DIAGONAL_COST: u32 = 14;
/// Overrating what is left to go makes the search many times smaller and the path only a little longer.
const HASTE_PERCENT: u32 = 140;

impl Terrain {
    /// The steps from `from` to within `within` tiles of `goal` on its storey, avoiding `blocked` places.
    /// Gives up after looking around from `max_nodes` places.
    pub fn path(
        &self,
        from: Position,
        goal: Position,
        within: u16,
        gait: WalkerKind,
        max_nodes: usize,
        blocked: &dyn Fn(Position) -> bool,
    ) -> Option<Vec<Direction>> {
        if from.facet != goal.facet {
            return None;
        }
        let goal = self.stand_at_as(goal, gait).or((within > 0).then_some(goal))?;
        let storey = BODY_HEIGHT as u32 + 2 * u32::from(within);
        let has_arrived = |at: &Position| at.is_within(within, goal) && u32::from(at.z.abs_diff(goal.z)) < storey;
        let mut nodes = 0;
        let ways_on = |&at: &Position| {
            nodes += 1;
            let ways = if nodes <= max_nodes { self.ways_from(at, gait, blocked) } else { [None; 8] };
            ways.into_iter().flatten()
        };
        let (places, _) = astar(&from, ways_on, |&at| estimate(at, goal, within), has_arrived)?;
        places.windows(2).map(|pair| pair[0].direction_to(pair[1])).collect()
    }

    /// Each place one step away, with its cost. A tile is examined once, though it flanks two diagonals.
    fn ways_from(
        &self,
        at: Position,
        gait: WalkerKind,
        blocked: &dyn Fn(Position) -> bool,
    ) -> [Option<(Position, u32)>; 8] {
        let mut ways = [None; 8];
        let Some(footing) = self.footing(at, gait) else { return ways };
        let enter = |n: usize| self.enter(at, footing, Direction::ALL[n], gait).filter(|&to| !blocked(to));
        for n in [0, 2, 4, 6] {
            ways[n] = enter(n).map(|to| (to, STRAIGHT_COST));
        }
        for n in [1, 3, 5, 7] {
            if gait.rounds_corner(ways[n - 1].is_some(), ways[(n + 1) % 8].is_some()) {
                ways[n] = enter(n).map(|to| (to, DIAGONAL_COST));
            }
        }
        ways
    }
}

fn estimate(at: Position, goal: Position, within: u16) -> u32 {
    let left = |here: u16, there: u16| u32::from(here.abs_diff(there).saturating_sub(within));
    let (dx, dy) = (left(at.x, goal.x), left(at.y, goal.y));
    (dx.min(dy) * DIAGONAL_COST + dx.abs_diff(dy) * STRAIGHT_COST) * HASTE_PERCENT / 100
}
