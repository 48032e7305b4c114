//! How creatures walk: towards something, or idly about their home.

use std::time::Duration;

use super::doors;
use crate::{
    model::{Direction, Mobile, MobileId, Position, terrain::Gait},
    protocol::Outcome,
    rules::refusals::SILENT,
    world::World,
};

const MAX_PATH_TILES: u16 = 38;
const MAX_SEARCH_NODES: usize = 1000;
const SEARCH_INTERVAL: Duration = Duration::from_secs(2);
/// A path is kept while its goal has moved no farther than this.
const GOAL_DRIFT: u16 = 3;
/// About one step in two seconds.
const STROLL_CHANCE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Arrived,
    Moving,
    /// It took no step. `Mobile::trail` counts such tries.
    Blocked,
}

/// One step towards the goal: straight if that is open, and else along a path.
pub fn approach(
    world: &mut World,
    creature: MobileId,
    goal: Position,
    within: u16,
    running: bool,
) -> Outcome<Progress> {
    if world.present(creature)?.position.is_within(within, goal) {
        let trail = &mut world.mobile_mut_untracked(creature)?.trail;
        trail.steps.clear();
        trail.failures = 0;
        return Ok(Progress::Arrived);
    }
    let stepped =
        next_direction(world, creature, goal, within).and_then(|way| step_creature(world, creature, way, running));
    let trail = &mut world.mobile_mut_untracked(creature)?.trail;
    if stepped.is_ok() {
        trail.failures = 0;
        return Ok(Progress::Moving);
    }
    trail.steps.clear();
    trail.failures = trail.failures.saturating_add(1);
    Ok(Progress::Blocked)
}

fn next_direction(world: &mut World, creature: MobileId, goal: Position, within: u16) -> Outcome<Direction> {
    let (now, walker) = (world.now(), world.present(creature)?);
    let may_search = now >= walker.trail.next_search;
    if !walker.trail.steps.is_empty() && (walker.trail.goal.is_within(GOAL_DRIFT, goal) || !may_search) {
        return world.mobile_mut_untracked(creature)?.trail.steps.pop().ok_or(SILENT);
    }
    let straight = walker.position.direction_to(goal).ok_or(SILENT)?;
    if walker.trail.steps.is_empty()
        && let Ok(to) = next_tile(world, walker, straight)
    {
        let would_share_a_tile =
            walker.service.is_some() && within > 0 && to.is_within(within, goal) && world.is_occupied(to);
        return Ok(would_share_a_tile
            .then(|| sidestep(world, walker, straight, goal, within))
            .flatten()
            .unwrap_or(straight));
    }
    SILENT.unless(may_search && walker.position.is_within(MAX_PATH_TILES, goal))?;
    let blocked = |at| doors::is_barred(world, walker, at);
    let path = world.terrain().path(walker.position, goal, within, gait(world, walker), MAX_SEARCH_NODES, &blocked);
    let trail = &mut world.mobile_mut_untracked(creature)?.trail;
    (trail.goal, trail.next_search) = (goal, now + SEARCH_INTERVAL);
    trail.steps = path.unwrap_or_default().into_iter().rev().collect();
    trail.steps.pop().ok_or(SILENT)
}

/// A last step to either side that arrives as well, on a tile where nobody stands.
fn sidestep(world: &World, walker: &Mobile, straight: Direction, goal: Position, within: u16) -> Option<Direction> {
    let is_free = |to: Position| to.is_within(within, goal) && !world.is_occupied(to);
    [straight.turned(1), straight.turned(-1)].into_iter().find(|&way| next_tile(world, walker, way).is_ok_and(is_free))
}

/// A player who is steered after a foe cuts no corner that their own step could not.
fn gait(world: &World, walker: &Mobile) -> Gait {
    if walker.is_player() { Gait::Player } else { world.mobile_template(walker).gait() }
}

fn next_tile(world: &World, walker: &Mobile, direction: Direction) -> Outcome<Position> {
    let to = world.terrain().step(walker.position, direction, gait(world, walker));
    to.filter(|&to| !walker.conditions.frozen && !doors::is_barred(world, walker, to)).ok_or(SILENT)
}

pub fn step_creature(world: &mut World, creature: MobileId, direction: Direction, running: bool) -> Outcome {
    let to = next_tile(world, world.present(creature)?, direction)?;
    doors::clear_way(world, creature, to)?;
    world.walk(creature, to, direction, running)
}

/// A creature with a home strolls about it, and walks back to it from outside. One with none stands still.
pub fn stroll(world: &mut World, creature: MobileId) -> Outcome {
    let walker = world.present(creature)?;
    let (here, facing) = (walker.position, walker.facing);
    let area = walker.home.as_ref().filter(|_| world.mobile_template(walker).wanders).ok_or(SILENT)?.area;
    if !area.contains(here) {
        let nearest = Position { x: here.x.clamp(area.x1, area.x2), y: here.y.clamp(area.y1, area.y2), ..here };
        return approach(world, creature, nearest, 0, false).map(drop);
    }
    SILENT.unless(world.dice.chance(STROLL_CHANCE))?;
    let direction = if world.dice.chance(0.5) { facing } else { Direction::from_bits(world.dice.roll(0..=7)) };
    SILENT.unless(here.neighbour(direction).is_some_and(|to| area.contains(to)))?;
    step_creature(world, creature, direction, false)
}
