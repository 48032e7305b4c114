//! Walks that the world steers: `5n`, `go bank`, a click on the map.

use std::{collections::VecDeque, time::Duration};

use super::{
    doors, gates,
    itinerary::{self, Leg},
    leading,
    steps::{self, NextTile},
};
use crate::{
    model::{Direction, EntityId, Mobile, MobileId, Position, Time, terrain::WalkerKind},
    protocol::{Failure, MoveKind, Outcome},
    rules::followers,
    world::{Activity, DialogCallback, GameEvent, TypedLine, World},
};

crate::messages! {
    NO_WAY("movement-no-way") = "You find no way there. If you are shut in, type `stuck`.";
    ALREADY_THERE("movement-already-there") = "You are already there.";
    BLOCKED("movement-blocked") = "You cannot go { $direction } from here.";
    TOO_MANY_STEPS("movement-too-many-steps") = "You can take from 1 to { $most } { $most ->
        [one] step
        *[other] steps
        } at a time.";
    WALKS_UP("movement-walks-up") = "You walk up to { $thing }.";
    THROUGH_A_GATE("movement-through-a-gate") = "You step through the gate.";
}

const MAX_STEPS: u16 = 500;
/// A search may look at this many tiles, and more for each tile of distance, up to the most.
const LEAST_NODES: usize = 2500;
const NODES_PER_TILE: usize = 50;
const MOST_NODES: usize = 12_000;
/// A goal where nobody can stand is moved by up to this many tiles.
const SETTLING_RADIUS: u16 = 4;
/// How many times a walk is aimed again at something that has moved.
const MAX_CHASES: usize = 4;
/// The longest wait for followers, at a gate and at the end.
const MAX_WAIT: Duration = Duration::from_secs(6);

/// The steps of the leg under way are in the player's `Activity`.
struct Journey {
    player: MobileId,
    ticket: u32,
    legs: VecDeque<Leg>,
    has_detoured: bool,
    /// When the last step was taken. A walk that waits for no follower has `None`.
    stood_since: Option<Time>,
    on_arrival: Option<DialogCallback>,
    /// How near the walker must come to what they walk up to, if they can see it from there.
    reach: u16,
}

pub fn walk_line(world: &mut World, player: MobileId, direction: Direction, count: u16) -> Outcome {
    TOO_MANY_STEPS.with("most", MAX_STEPS).unless((1..=MAX_STEPS).contains(&count))?;
    start(world, player, vec![direction; count.into()], Vec::new(), None)?.schedule_step(world)
}

/// Any distance, by road and through gates. The goal is taken to be on the player's facet.
pub fn walk_to(world: &mut World, player: MobileId, goal: Position, within: u16) -> Outcome {
    walk_to_and(world, player, goal, within, None)
}

pub fn walk_to_and(
    world: &mut World,
    player: MobileId,
    goal: Position,
    within: u16,
    on_arrival: Option<DialogCallback>,
) -> Outcome {
    let here = world.position_of(player)?;
    let goal = Position { facet: here.facet, ..goal };
    ALREADY_THERE.when(here.is_within(within, goal))?;
    let legs = itinerary::plan(&world.content, here, goal, within).ok_or(NO_WAY)?;
    start(world, player, Vec::new(), legs, on_arrival)?.schedule_step(world)
}

/// Walks up to something in view, following it if it moves.
pub(super) fn walk_up_to(
    world: &mut World,
    player: MobileId,
    thing: EntityId,
    on_arrival: Option<DialogCallback>,
) -> Outcome {
    if world.within(1, player, thing) {
        let action = on_arrival.ok_or(ALREADY_THERE)?;
        return action(world);
    }
    start(world, player, Vec::new(), vec![Leg::Meet(thing); MAX_CHASES], on_arrival)?.schedule_step(world)
}

/// Comes no nearer than the line needs, so that a mage does not walk into a foe's reach, and runs the line again.
pub(super) fn walk_up_first(
    world: &mut World,
    player: MobileId,
    thing: EntityId,
    reach: u16,
    line: TypedLine,
) -> Outcome {
    let type_again: DialogCallback = Box::new(move |world| {
        world.type_again(line);
        Ok(())
    });
    let journey = start(world, player, Vec::new(), vec![Leg::Meet(thing); MAX_CHASES], Some(type_again))?;
    world.tell(player, WALKS_UP.with("thing", world.definite_name(thing)));
    Journey { reach, stood_since: None, ..journey }.schedule_step(world)
}

fn start(
    world: &mut World,
    player: MobileId,
    steps: Vec<Direction>,
    legs: Vec<Leg>,
    on_arrival: Option<DialogCallback>,
) -> Outcome<Journey> {
    let ticket = world.begin_activity(player, Activity::Walking(steps.into()))?;
    let stood_since = (!legs.is_empty()).then(|| world.now());
    Ok(Journey { player, ticket, legs: legs.into(), has_detoured: false, stood_since, on_arrival, reach: 1 })
}

impl Journey {
    /// Paths are sought when a step is due, not when it is asked for, so no flood of commands makes more searches.
    fn schedule_step(self, world: &mut World) -> Outcome {
        let delay = leading::journey_pace(world, self.player)?;
        if world.manual_clock {
            world.hurry_to(world.now() + delay);
        }
        world.after(delay, move |world| self.on_step_due(world));
        Ok(())
    }

    fn on_step_due(mut self, world: &mut World) -> Outcome {
        let (player, ticket) = (self.player, self.ticket);
        if !world.holds_ticket(player, ticket) {
            return Ok(());
        }
        if self.waits_for_followers(world) {
            return self.schedule_step(world);
        }
        let mut outcome = self.advance(world);
        if outcome.is_ok() {
            if !self.has_arrived(world) || self.waits_for_followers(world) {
                return self.schedule_step(world);
            }
            if let Some(action) = self.on_arrival {
                outcome = action(world);
            }
        }
        world.tell_if_refused(player, outcome);
        world.then(move |world| world.end_activity_of(player, ticket));
        Ok(())
    }

    /// What is left of the leg under way, if anything is.
    fn steps<'a>(&self, world: &'a mut World) -> Option<&'a mut VecDeque<Direction>> {
        match &mut world.online_state_mut(self.player).ok()?.activity {
            Activity::Walking(steps) if !steps.is_empty() => Some(steps),
            _ => None,
        }
    }

    fn has_arrived(&self, world: &mut World) -> bool {
        match self.legs.front() {
            Some(&Leg::Meet(thing)) if self.reach > 1 => {
                world.within(self.reach, self.player, thing) && world.in_line_of_sight(self.player, thing)
            }
            Some(&Leg::Meet(thing)) => world.within(1, self.player, thing) && self.steps(world).is_none(),
            Some(_) => false,
            None => self.steps(world).is_none(),
        }
    }

    /// A runner outpaces followers, and so stands for them before a gate and at the end.
    fn waits_for_followers(&self, world: &mut World) -> bool {
        let Ok(here) = world.position_of(self.player) else { return false };
        let is_at_a_halt = match self.steps(world).map(|steps| (steps.len(), steps[0])) {
            Some((1, last)) => {
                here.neighbour(last).is_some_and(|to| gates::underfoot(world, self.player, to, 0).next().is_some())
            }
            Some(_) => false,
            None => matches!(self.legs.front(), Some(Leg::Pass { .. })) || self.has_arrived(world),
        };
        is_at_a_halt
            && self.stood_since.is_some_and(|since| world.now().since(since) < MAX_WAIT)
            && followers::owned(world, self.player).any(|it| is_catching_up(it, here))
    }

    /// Plans the rest of the way afresh, once, when no path is found for a leg.
    fn detour(&mut self, world: &World, failed: Leg) -> Outcome {
        let Leg::Walk { to, within } = *self.legs.back().unwrap_or(&failed) else { return Err(NO_WAY.into()) };
        NO_WAY.when(std::mem::replace(&mut self.has_detoured, true))?;
        let goal = world.terrain().nearest_standing(to, SETTLING_RADIUS).ok_or(NO_WAY)?;
        let legs = itinerary::detour(&world.content, world.position_of(self.player)?, goal, within);
        self.legs = legs.ok_or(NO_WAY)?.into();
        Ok(())
    }

    /// Takes one step, or one gate.
    fn advance(&mut self, world: &mut World) -> Outcome {
        let player = self.player;
        steps::FROZEN.when(world.mobile(player)?.conditions.frozen)?;
        while self.steps(world).is_none() {
            let path = match self.legs.pop_front() {
                None => return Ok(()),
                Some(leg @ Leg::Walk { to, within }) => match find_path(world, player, to, within) {
                    Ok(path) => path,
                    Err(_) => return self.detour(world, leg),
                },
                Some(Leg::Meet(thing)) => {
                    let goal = world.position_of(thing)?;
                    match find_path(world, player, goal, 1) {
                        // What stands behind a counter may still be reached across it.
                        Err(_) if self.reach > 1 => find_path(world, player, goal, self.reach)?,
                        path => path?,
                    }
                }
                Some(Leg::Pass { to }) => {
                    gates::pass(world, player, to)?;
                    world.narrate(player, THROUGH_A_GATE);
                    return Ok(());
                }
            };
            world.online_state_mut(player)?.activity = Activity::Walking(path.into());
        }
        let direction = self.steps(world).and_then(VecDeque::pop_front).ok_or(NO_WAY)?;
        let NextTile::Open(to) = steps::next_tile(world, player, direction)? else {
            return Err(BLOCKED.with("direction", direction).into());
        };
        world.walk(player, to, direction, true)?;
        self.stood_since = self.stood_since.map(|_| world.now());
        world.show_own_place(player, MoveKind::Walked);
        world.report(GameEvent::Stepped { player, running: true });
        Ok(())
    }
}

fn is_catching_up(follower: &Mobile, leader: Position) -> bool {
    let Some(at_heel) = followers::heel_distance(follower) else { return false };
    let is_free = follower.is_present() && follower.fighter.opponent().is_none();
    is_free && (at_heel + 1..=followers::LOST_BEYOND).contains(&follower.position.distance(leader))
}

/// Keeps off any gate but one that is the goal.
fn find_path(world: &World, player: MobileId, goal: Position, within: u16) -> Outcome<Vec<Direction>> {
    let walker = world.present(player)?;
    let (here, tiles) = (walker.position, walker.position.distance(goal));
    let goal = world.terrain().nearest_standing(goal, SETTLING_RADIUS).filter(|_| within == 0).unwrap_or(goal);
    let is_stray_gate =
        |at: Position| (within > 0 || at != goal) && gates::underfoot(world, player, at, 0).next().is_some();
    let nodes = (LEAST_NODES + NODES_PER_TILE * usize::from(tiles)).min(MOST_NODES);
    let search = |is_blocked: &dyn Fn(Position) -> bool| {
        world.terrain().path(here, goal, within, WalkerKind::Player, nodes, is_blocked).ok_or(Failure::from(NO_WAY))
    };
    // Looking at the items on every tile tried is slow, and seldom changes the path.
    let is_blocked = |at| doors::is_barred(world, walker, at) || is_stray_gate(at);
    let path = search(&|_| false)?;
    let mut trodden =
        path.iter().scan(here, |at, &way| world.terrain().step(*at, way, WalkerKind::Player).inspect(|&to| *at = to));
    if trodden.any(is_blocked) { search(&is_blocked) } else { Ok(path) }
}
