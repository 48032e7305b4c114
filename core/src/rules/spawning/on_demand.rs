//! Nobody can keep others from what a newcomer needs by emptying its region: one more comes for each player who waits.

use std::time::Duration;

use super::{regions, reservations, strays};
use crate::{
    content::spawns::Spawn,
    model::{Key, MobileId, Position},
    protocol::Outcome,
    rules::allowances,
    world::World,
};

crate::messages! {
    COMES("spawning-comes-for-you") = "{ $creature } turns up nearby, and is kept for you for a few minutes.";
}

/// A player this near the region waits for it, and a creature this near is in it.
const NEAR_TILES: u16 = 8;
const KEPT_FOR: Duration = Duration::from_secs(180);

/// Sends one creature at most.
pub(super) fn serve(world: &mut World, region: &Key, spawn: &Spawn) -> Outcome {
    let now = world.now();
    world.tables.spawning.served_until.retain(|_, until| now < *until);
    let Some((player, claimant)) = next_in_need(world, region, spawn) else { return Ok(()) };
    world.tables.spawning.served_until.insert((region.clone(), claimant), now + spawn.max_minutes.duration());
    let Some(creature) = regions::spawn_extra(world, region, spawn) else { return Ok(()) };
    world.tell(player, COMES.with("creature", world.mobile(creature)?.full_name()));
    reservations::reserve(world, creature, player, KEPT_FOR)
}

/// A player who finds nothing there, with their claimant, which has not been sent one lately.
fn next_in_need(world: &World, region: &Key, spawn: &Spawn) -> Option<(MobileId, Key)> {
    for area in &spawn.areas {
        let middle = Position::new(spawn.facet, area.x1.midpoint(area.x2), area.y1.midpoint(area.y2), spawn.z);
        let reach = (area.x2 - area.x1).max(area.y2 - area.y1) / 2 + NEAR_TILES;
        for player in world.players_near(middle, reach) {
            let Ok(claimant) = allowances::claimant_of(world, player) else { continue };
            let is_served = world.tables.spawning.served_until.contains_key(&(region.clone(), claimant.clone()));
            if !is_served && is_waiting(world, player, claimant) && !has_one_for(world, region, spawn, player) {
                return Some((player, claimant.clone()));
            }
        }
    }
    None
}

/// Nothing is sent for the operator's characters, so that they see how fast the region fills by itself.
fn is_waiting(world: &World, player: MobileId, claimant: &Key) -> bool {
    let is_playing = world.is_connected(player) && world.mobile(player).is_ok_and(|it| it.is_alive());
    is_playing && !allowances::is_operators(world, claimant)
}

fn has_one_for(world: &World, region: &Key, spawn: &Spawn, player: MobileId) -> bool {
    let mut residents = world.residents(region).iter().filter_map(|&id| world.present(id).ok());
    residents.any(|creature| {
        creature.home.as_ref().is_some_and(|home| strays::is_near(world, spawn, home, creature.position, NEAR_TILES))
            && reservations::check_not_reserved(world, creature, player).is_ok()
    })
}
