//! Creatures that have been led away from their spawn region, or never had one. Neither may keep a region empty, and
//! neither stays for ever.

use std::time::Duration;

use crate::{
    content::spawns::Spawn,
    model::{Area, EntityId, Key, MobileId, Position, Reason, SpawnHome},
    protocol::{Failure, Outcome},
    world::{StoredTimer, World},
};

/// One that is let go this near its area counts for its region again.
const HOME_TILES: u16 = 4;
/// One that was lured this far from its area is lost. It is farther than any is spawned.
const LOST_TILES: u16 = 20;
/// The most that one look at a region takes away.
const BATCH: usize = 20;
/// Each round searches so few regions that all take `ROUNDS` of them.
const ROUND_INTERVAL: Duration = Duration::from_secs(60);
const ROUNDS: usize = 5;

pub(super) const WANDER_OFF: StoredTimer = StoredTimer { name: "spawning.stray", run: wander_off };

fn is_near(spawn: &Spawn, home: &SpawnHome, at: Position, tiles: u16) -> bool {
    at.facet == spawn.facet && Area::around(at, tiles).overlaps(&home.area)
}

/// For a creature that has lost its owner. Its old region takes it back if it is there and has room. Otherwise the
/// region goes on without it, and it leaves the world unless someone takes it on in time.
pub fn set_loose(world: &mut World, creature: MobileId, former_home: Option<SpawnHome>) -> Outcome {
    let (at, stay) = (world.mobile(creature)?.position, world.settings().ultima.fairness.stray_minutes.duration());
    let takes_it_back = |home: &SpawnHome| {
        let Some(spawn) = world.content.spawns.get(&home.region) else { return false };
        is_near(spawn, home, at, HOME_TILES) && world.residents(&home.region).len() < spawn.max as usize
    };
    let home = former_home.filter(takes_it_back);
    if home.is_none() && !stay.is_zero() {
        world.set_timer(creature, &WANDER_OFF, world.now() + stay);
    }
    world.set_home(creature, home).map(drop)
}

fn wander_off(world: &mut World, creature: EntityId) -> Outcome {
    let id = creature.mobile().ok_or_else(|| Failure::fault("a stray's timer is on an item"))?;
    let creature = world.mobile(id)?;
    if creature.service.is_some() || creature.home.is_some() || !creature.is_present() {
        return Ok(());
    }
    world.remove_mobile(id, Reason::SPAWNS)
}

pub(super) fn keep_searching(world: &mut World, round: usize) {
    world.after(ROUND_INTERVAL, move |world| {
        keep_searching(world, (round + 1) % ROUNDS);
        let content = world.content.clone();
        for (region, spawn) in content.spawns.iter().skip(round).step_by(ROUNDS) {
            clear_lost(world, region, spawn);
        }
        Ok(())
    });
}

/// Takes away those of a region that sleep far from it, so that it fills again.
fn clear_lost(world: &mut World, region: &Key, spawn: &Spawn) {
    let is_lost = |&id: &MobileId| {
        let Ok(creature) = world.present(id) else { return false };
        let is_away = creature.home.as_ref().is_some_and(|home| !is_near(spawn, home, creature.position, LOST_TILES));
        is_away && !world.is_awake(creature.position)
    };
    let lost: Vec<_> = world.residents(region).iter().copied().filter(is_lost).take(BATCH).collect();
    for creature in lost {
        let removed = world.remove_mobile(creature, Reason::SPAWNS);
        world.expect_success("removing a creature that strayed", removed);
    }
}
