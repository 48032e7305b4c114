//! One step of a player.

use std::time::Duration;

use super::doors;
use crate::{
    model::{Direction, ItemId, Mobile, MobileId, Position, ScriptEvent, terrain::WalkerKind},
    protocol::{Event, Outcome},
    rules::{land::rights, skills},
    world::{GameEvent, World},
};

crate::messages! {
    pub(super) FROZEN("movement-frozen", cliloc 500111) = "You are frozen and cannot move.";
}

/// How far ahead of its pace a client may get, since a network delivers steps in bunches.
const PACE_SLACK: Duration = Duration::from_secs(2);
const UNDERFOOT_HEIGHT: u8 = 8;

/// Where a step leads. Walking into a wall is no refusal, because the player is told nothing.
pub(super) enum NextTile {
    Open(Position),
    Blocked,
}

pub fn pace(walker: &Mobile, running: bool) -> Duration {
    // Running halves it, and so does a mount.
    Duration::from_millis(400 >> (u8::from(running) + u8::from(walker.mount.is_some())))
}

/// A player who faces another way only turns.
pub(super) fn step(world: &mut World, player: MobileId, direction: Direction, running: bool) -> Outcome {
    world.end_activity(player);
    let walker = world.present(player)?;
    let (from, facing, pace) = (walker.position, walker.facing, pace(walker, running));
    let mut to = from;
    if facing == direction {
        match next_tile(world, player, direction)? {
            NextTile::Open(tile) if keeps_pace(world, player, pace)? => to = tile,
            _ => {
                world.send(player, Event::StepRefused { position: from, facing });
                return Ok(());
            }
        }
        world.report(GameEvent::Stepped { player, running });
    }
    let notoriety = world.notoriety(Some(player), world.mobile(player)?);
    world.send(player, Event::StepTaken { position: to, facing: direction, notoriety });
    world.walk(player, to, direction, running)
}

/// A door in the way is opened.
pub(super) fn next_tile(world: &mut World, player: MobileId, direction: Direction) -> Outcome<NextTile> {
    let walker = world.present(player)?;
    FROZEN.when(walker.conditions.frozen)?;
    skills::may_step(world, walker)?;
    let to = world.terrain().step(walker.position, direction, WalkerKind::Player);
    if let Some(to) = to {
        rights::may_step_to(world, walker, to)?;
    }
    match to {
        Some(to) if doors::clear_way(world, player, to)? => {
            if world.scripts_hear(ScriptEvent::BeforeStep) {
                for item in lying_at(world, to) {
                    world.ask_scripts(ScriptEvent::BeforeStep, (player, item))?;
                }
            }
            Ok(NextTile::Open(to))
        }
        _ => Ok(NextTile::Blocked),
    }
}

/// The items that one who stands there is on, leaving out the storeys above and below.
pub fn lying_at(world: &World, at: Position) -> Vec<ItemId> {
    let mut items = world.items_near(at, 0);
    items.retain(|&item| world.position_of(item).is_ok_and(|lies| lies.z.abs_diff(at.z) <= UNDERFOOT_HEIGHT));
    items
}

/// Counts a step against the player's pace. False if it comes too soon. On a manual clock, walking is what moves time.
fn keeps_pace(world: &mut World, player: MobileId, pace: Duration) -> Outcome<bool> {
    let now = world.now();
    if world.manual_clock {
        world.hurry_to(now + pace);
        return Ok(true);
    }
    let next_step = &mut world.online_state_mut(player)?.walker.next_step;
    if *next_step > now + PACE_SLACK {
        return Ok(false);
    }
    *next_step = now.max(*next_step) + pace;
    Ok(true)
}
