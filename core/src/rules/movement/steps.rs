//! One step of a player.

use std::time::Duration;

use super::doors;
use crate::{
    model::{Direction, Mobile, MobileId, Position, terrain::Gait},
    protocol::{Event, Outcome},
    rules::{refusals::SILENT, skills},
    world::{GameEvent, World},
};

crate::messages! {
    pub(super) FROZEN("movement-frozen", cliloc 500111) = "You are frozen and cannot move.";
}

/// How far ahead of its pace a client may get, since a network delivers steps in bunches.
const PACE_SLACK: Duration = Duration::from_secs(2);

pub(super) fn pace(walker: &Mobile, running: bool) -> Duration {
    Duration::from_millis(400 >> (u8::from(running) + u8::from(walker.mount.is_some())))
}

pub(super) fn step(world: &mut World, player: MobileId, direction: Direction, running: bool) -> Outcome {
    world.end_activity(player);
    let walker = world.present(player)?;
    let (from, pace) = (walker.position, pace(walker, running));
    let to = if walker.facing == direction { next_tile(world, player, direction)? } else { from };
    if to != from {
        keep_pace(world, player, pace)?;
        world.report(GameEvent::Stepped { player, running });
    }
    let notoriety = world.notoriety(Some(player), world.mobile(player)?);
    world.send(player, Event::StepTaken { position: to, facing: direction, notoriety });
    world.walk(player, to, direction, running)
}

/// Where a step leads. A door in the way is opened.
pub(super) fn next_tile(world: &mut World, player: MobileId, direction: Direction) -> Outcome<Position> {
    let walker = world.present(player)?;
    FROZEN.when(walker.conditions.frozen)?;
    skills::may_step(world, walker)?;
    let to = world.terrain().step(walker.position, direction, Gait::Player).ok_or(SILENT)?;
    doors::clear_way(world, player, to).map(|()| to)
}

/// On a manual clock, walking is what moves time.
fn keep_pace(world: &mut World, player: MobileId, pace: Duration) -> Outcome {
    let (now, manual) = (world.now(), world.manual_clock);
    if manual {
        world.hurry_to(now + pace);
        return Ok(());
    }
    let online_state = world.online_state_mut(player)?;
    SILENT.when(online_state.next_step > now + PACE_SLACK)?;
    online_state.next_step = online_state.next_step.max(now) + pace;
    Ok(())
}
