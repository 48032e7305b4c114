//! How creatures walk: towards something, or idly about their home.

use std::time::Duration;

use super::doors;
use crate::{
    model::{Direction, Mobile, MobileId, Position, terrain::WalkerKind},
    protocol::{Failure, Outcome},
    world::World,
};

crate::messages! {
    WAY_BLOCKED("movement-way-blocked") = "The way is blocked.";
}

const MAX_PATH_TILES: u16 = 38;
const MAX_SEARCH_NODES: usize = 1000;
const SEARCH_INTERVAL: Duration = Duration::from_secs(2);
/// A path is kept while its goal has moved no farther than this.
const GOAL_DRIFT: u16 = 3;
/// About one step in two seconds.
const STROLL_CHANCE: f64 = 0.25;

/// What came of one try to step towards a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepResult {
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
) -> Outcome<StepResult> {
    if world.present(creature)?.position.is_within(within, goal) {
        let trail = &mut world.mobile_mut_untracked(creature)?.trail;
        trail.steps.clear();
        trail.failures = 0;
        return Ok(StepResult::Arrived);
    }
    let stepped = match next_direction(world, creature, goal, within)? {
        Some(direction) => try_step(world, creature, direction, running)?,
        None => false,
    };
    let trail = &mut world.mobile_mut_untracked(creature)?.trail;
    if stepped {
        trail.failures = 0;
        return Ok(StepResult::Moving);
    }
    trail.steps.clear();
    trail.failures = trail.failures.saturating_add(1);
    Ok(StepResult::Blocked)
}

fn next_direction(world: &mut World, creature: MobileId, goal: Position, within: u16) -> Outcome<Option<Direction>> {
    let (now, walker) = (world.now(), world.present(creature)?);
    let may_search = now >= walker.trail.next_search;
    if !walker.trail.steps.is_empty() && (walker.trail.goal.is_within(GOAL_DRIFT, goal) || !may_search) {
        return Ok(world.mobile_mut_untracked(creature)?.trail.steps.pop());
    }
    let Some(straight) = walker.position.direction_to(goal) else { return Ok(None) };
    if walker.trail.steps.is_empty()
        && let Some(to) = next_tile(world, walker, straight)
    {
        let would_share_a_tile =
            walker.service.is_some() && within > 0 && to.is_within(within, goal) && world.is_occupied(to);
        let aside = if would_share_a_tile { sidestep(world, walker, straight, goal, within) } else { None };
        return Ok(aside.or(Some(straight)));
    }
    if !may_search || !walker.position.is_within(MAX_PATH_TILES, goal) {
        return Ok(None);
    }
    let blocked = |at| doors::is_barred(world, walker, at);
    let path = world.terrain().path(walker.position, goal, within, gait(world, walker), MAX_SEARCH_NODES, &blocked);
    let trail = &mut world.mobile_mut_untracked(creature)?.trail;
    (trail.goal, trail.next_search) = (goal, now + SEARCH_INTERVAL);
    trail.steps = path.unwrap_or_default().into_iter().rev().collect();
    Ok(trail.steps.pop())
}

/// A last step to either side that arrives as well, on a tile where nobody stands.
fn sidestep(world: &World, walker: &Mobile, straight: Direction, goal: Position, within: u16) -> Option<Direction> {
    let is_free = |to: Position| to.is_within(within, goal) && !world.is_occupied(to);
    [straight.turned(1), straight.turned(-1)]
        .into_iter()
        .find(|&way| next_tile(world, walker, way).is_some_and(is_free))
}

/// Steps off a tile where another stands too, if a free one beside it is as near to the goal. A UO client can click
/// only the one that it draws on top.
pub fn make_room(world: &mut World, creature: MobileId, goal: Position, within: u16) -> Outcome {
    let walker = world.present(creature)?;
    if world.mobiles_where(walker.position, 0, |other| other.id != creature && !other.conditions.hidden).is_empty() {
        return Ok(());
    }
    let is_free = |to: Position| to.is_within(within, goal) && !world.is_occupied(to);
    let way = Direction::ALL.into_iter().find(|&way| next_tile(world, walker, way).is_some_and(is_free));
    if let Some(way) = way {
        try_step(world, creature, way, false)?;
    }
    Ok(())
}

/// A player who is steered after a foe cuts no corner that their own step could not.
fn gait(world: &World, walker: &Mobile) -> WalkerKind {
    if walker.is_player() { WalkerKind::Player } else { world.mobile_template(walker).gait() }
}

fn next_tile(world: &World, walker: &Mobile, direction: Direction) -> Option<Position> {
    let to = world.terrain().step(walker.position, direction, gait(world, walker));
    to.filter(|&to| !walker.conditions.frozen && !doors::is_barred(world, walker, to))
}

/// Refuses if the way is blocked.
pub fn step_creature(world: &mut World, creature: MobileId, direction: Direction, running: bool) -> Outcome {
    WAY_BLOCKED.unless(try_step(world, creature, direction, running)?)
}

/// Returns whether the way was open.
fn try_step(world: &mut World, creature: MobileId, direction: Direction, running: bool) -> Outcome<bool> {
    let Some(to) = next_tile(world, world.present(creature)?, direction) else { return Ok(false) };
    if !doors::clear_way(world, creature, to)? {
        return Ok(false);
    }
    world.walk(creature, to, direction, running)?;
    Ok(true)
}

/// `wander` for scripts, which are given `false` if it stayed where it was.
pub fn stroll(world: &mut World, creature: MobileId) -> Outcome {
    if wander(world, creature)? { Ok(()) } else { Err(Failure::Gone) }
}

/// A creature with a home strolls about it, and walks back to it from outside. One with none stands still. Returns
/// whether it took a step or is on its way home.
pub fn wander(world: &mut World, creature: MobileId) -> Outcome<bool> {
    let walker = world.present(creature)?;
    let (here, facing) = (walker.position, walker.facing);
    let area = match &walker.home {
        Some(home) if world.mobile_template(walker).wanders => home.area,
        _ => return Ok(false),
    };
    if !area.contains(here) {
        let nearest = Position { x: here.x.clamp(area.x1, area.x2), y: here.y.clamp(area.y1, area.y2), ..here };
        approach(world, creature, nearest, 0, false)?;
        return Ok(true);
    }
    if !world.dice.chance(STROLL_CHANCE) {
        return Ok(false);
    }
    let direction = if world.dice.chance(0.5) { facing } else { Direction::from_bits(world.dice.roll(0..=7)) };
    let stays_at_home = here.neighbour(direction).is_some_and(|to| area.contains(to));
    Ok(stays_at_home && try_step(world, creature, direction, false)?)
}
