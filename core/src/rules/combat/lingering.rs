//! Nobody escapes a fight by leaving the game.

use std::time::Duration;

use super::fights::opponent;
use crate::{model::MobileId, protocol::Outcome, world::World};

fn span(world: &World) -> Duration {
    world.settings().ultima.fairness.linger_seconds.duration()
}

/// Both have fought. So has the owner of a follower that attacks a player's side.
pub(super) fn note_attack(world: &mut World, attacker: MobileId, defender: MobileId) {
    let side = |id| -> Outcome<_> { Ok(world.principal(world.mobile(id)?)) };
    let is_against_a_player = side(defender).is_ok_and(|side| side.is_player());
    let instigator = side(attacker).ok().filter(|_| is_against_a_player).map(|side| side.id);
    let until = world.now() + span(world);
    for fighter in [attacker, defender].into_iter().chain(instigator) {
        if let Ok(state) = world.online_state_mut(fighter) {
            state.in_fight_until = until;
        }
    }
}

/// How long a player who leaves now stays in the world.
pub fn time_to_linger(world: &World, player: MobileId) -> Duration {
    let (Ok(mobile), Ok(state)) = (world.mobile(player), world.online_state(player)) else { return Duration::ZERO };
    if !mobile.is_alive() {
        Duration::ZERO
    } else if opponent(mobile).is_some() {
        span(world)
    } else {
        state.in_fight_until.since(world.now())
    }
}
