//! Steps that the world takes for a player who walks with others.

use std::time::Duration;

use super::{
    approach::{StepResult, approach},
    steps,
};
use crate::{
    model::{MobileId, Position},
    protocol::{MoveKind, Outcome},
    rules::skills,
    world::{Activity, GameEvent, VIEW_RANGE, World},
};

/// One step towards the goal, as a hand on a mouse would take it. The player is not busy meanwhile.
pub fn lead_towards(world: &mut World, player: MobileId, goal: Position, within: u16) -> Outcome<StepResult> {
    skills::may_step(world, world.present(player)?)?;
    let result = approach(world, player, goal, within, true)?;
    if result == StepResult::Moving {
        world.show_own_place(player, MoveKind::Walked);
        world.report(GameEvent::Stepped { player, running: true });
    }
    Ok(result)
}

/// The time that a step of a journey takes. Members of a party who travel in sight of each other keep the pace of the
/// slowest.
pub(super) fn journey_pace(world: &World, player: MobileId) -> Outcome<Duration> {
    let mut pace = steps::pace(world.mobile(player)?, true);
    for &member in world.party_members(player) {
        let is_walking = matches!(world.online_state(member)?.activity, Activity::Walking(_));
        if is_walking && world.within(VIEW_RANGE, player, member) {
            pace = pace.max(steps::pace(world.mobile(member)?, true));
        }
    }
    Ok(pace)
}
