//! Who is rewarded for a kill.

use itertools::Itertools;

use super::fights::foes;
use crate::{
    model::MobileId,
    world::{VIEW_RANGE, World},
};

/// The players who share a kill: its fame, its karma, the right to its loot and its credit in missions. Only those who
/// could have taken part do, so they are alive, connected and within view of it. Ask while the victim is still in the
/// world, as it is during `GameEvent::Died`.
pub fn sharers_of_kill(world: &World, victim: MobileId, killer: Option<MobileId>) -> Vec<MobileId> {
    let Some(killer) = killer.and_then(|killer| world.mobile(killer).ok()) else { return Vec::new() };
    let mut players = vec![world.principal(killer).id];
    players.retain(|&player| could_take_part(world, player, victim));
    players
}

fn could_take_part(world: &World, player: MobileId, victim: MobileId) -> bool {
    world.is_connected(player)
        && world.present(player).is_ok_and(|player| player.is_alive())
        && world.within(VIEW_RANGE, player, victim)
}

/// Those who share the kill, and those who would have if the last blow had been theirs, so that stealing that blow takes
/// nobody's loot. Ask before the fights against the victim are called off.
pub(super) fn looters(world: &World, victim: MobileId, killer: Option<MobileId>) -> Vec<MobileId> {
    let fighters = killer.into_iter().chain(foes(world, victim));
    fighters.flat_map(|fighter| sharers_of_kill(world, victim, Some(fighter))).unique().collect()
}
