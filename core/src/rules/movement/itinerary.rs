//! Breaks a long way into short legs along the roads and through gates, so that no search for a path is a large one.

use itertools::Itertools;
use pathfinding::directed::dijkstra::dijkstra;

use crate::{
    content::{
        Content,
        places::roads::{RoadPoint, Roads, tiles_between},
        shortcuts::GateShortcut,
    },
    model::{EntityId, Position},
};

/// Up to this far, the roads are not worth joining.
const SHORT_WALK: u16 = 100;
/// A gate is taken only where it saves this many tiles.
const GATE_COST: u32 = 60;
/// A walker turns for the next milestone this far from the last.
const CORNER_CUT: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leg {
    Walk {
        to: Position,
        within: u16,
    },
    /// Walk up to something, wherever it is by then.
    Meet(EntityId),
    /// Take the gate at hand.
    Pass {
        to: Position,
    },
}

/// The quickest way if the country is open. `None` if the goal is too far to seek directly, and no road leads near it.
pub(super) fn plan(content: &Content, from: Position, goal: Position, within: u16) -> Option<Vec<Leg>> {
    let is_near = from.is_within(SHORT_WALK / 2, goal);
    let road = if is_near { None } else { by_road(content, from, goal, worth_passing) };
    if road.is_none() && !from.is_within(Roads::LONGEST_LEG, goal) {
        return None;
    }
    let mut legs = road.unwrap_or_default();
    legs.push(Leg::Walk { to: goal, within });
    Some(legs)
}

/// How many steps the way takes, by road and through gates. `None` if no way is known.
pub fn walking_tiles(content: &Content, from: Position, goal: Position) -> Option<u32> {
    let (mut here, mut tiles) = (from, 0);
    for leg in plan(content, from, goal, 0)? {
        match leg {
            Leg::Walk { to, .. } => {
                tiles += u32::from(here.distance(to));
                here = to;
            }
            Leg::Pass { to } => here = to,
            Leg::Meet(_) => {}
        }
    }
    Some(tiles)
}

/// The way that cuts no corner, for when a wall or a river has spoilt the quick one.
pub(super) fn detour(content: &Content, from: Position, goal: Position, within: u16) -> Option<Vec<Leg>> {
    let mut legs = by_road(content, from, goal, |_, stones, _| stones).filter(|legs| legs.len() > 1)?;
    legs.push(Leg::Walk { to: goal, within });
    Some(legs)
}

/// Every leg but the last. `choose` picks the milestones to pass between one spot and the next.
fn by_road(
    content: &Content,
    from: Position,
    goal: Position,
    choose: fn(Position, &[RoadPoint], Position) -> &[RoadPoint],
) -> Option<Vec<Leg>> {
    let roads = &content.places.roads;
    let (first, last) = (roads.nearest(from)?, roads.nearest(goal)?);
    // A node is a milestone, and the shortcut by which it was reached.
    let onward = |&(stone, _): &(RoadPoint, Option<&GateShortcut>)| {
        let on_foot = roads.onward(stone).iter().map(move |&next| ((next, None), tiles_between(stone, next).into()));
        let gates = content.shortcuts.leaving(from.facet, stone).iter();
        on_foot.chain(gates.map(|gate| ((gate.joins_road, Some(gate)), cost(gate))))
    };
    let (nodes, _) = dijkstra(&(first, None), onward, |&(stone, _)| stone == last)?;

    let stretch = |start, stones: &[RoadPoint], end| {
        let walk = |&[x, y]: &RoadPoint| Leg::Walk { to: Position { x, y, ..start }, within: CORNER_CUT };
        choose(start, stones, end).iter().map(walk).collect_vec()
    };
    let (mut legs, mut start, mut stones) = (Vec::new(), from, Vec::new());
    for (stone, shortcut) in nodes {
        if let Some(gate) = shortcut {
            legs.extend(stretch(start, &std::mem::take(&mut stones), gate.entry));
            legs.extend([Leg::Walk { to: gate.entry, within: 1 }, Leg::Pass { to: gate.exit }]);
            start = gate.exit;
        }
        stones.push(stone);
    }
    legs.extend(stretch(start, &stones, goal));
    Some(legs)
}

/// None that lies behind the start or beyond the end, and none at all on a short walk.
fn worth_passing(start: Position, mut stones: &[RoadPoint], end: Position) -> &[RoadPoint] {
    let tiles = |at: Position, stone: RoadPoint| tiles_between([at.x, at.y], stone);
    while let [first, second, ..] = *stones
        && tiles(start, second) <= tiles_between(first, second)
    {
        stones = &stones[1..];
    }
    while let [.., before, last] = *stones
        && tiles(end, before) <= tiles_between(before, last)
    {
        stones = &stones[..stones.len() - 1];
    }
    let (Some(&first), Some(&last)) = (stones.first(), stones.last()) else { return stones };
    let off_road = tiles(start, first) + tiles(end, last);
    if start.is_within(off_road.clamp(SHORT_WALK, Roads::LONGEST_LEG), end) { &[] } else { stones }
}

fn cost(gate: &GateShortcut) -> u32 {
    let off_road = |at: Position, stone| u32::from(tiles_between([at.x, at.y], stone));
    off_road(gate.entry, gate.leaves_road) + GATE_COST + off_road(gate.exit, gate.joins_road)
}
