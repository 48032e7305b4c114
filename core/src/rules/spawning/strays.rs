//! Creatures that have been led away from their spawn region, or never had one. Neither may keep a region empty, and
//! neither stays for ever.

use std::time::Duration;

use crate::{
    content::spawns::Spawn,
    model::{Area, Key, LedgerReason, Mobile, MobileId, Position, SpawnHome},
    protocol::Outcome,
    rules::{allowances, staff_templates::SpawnsInForce},
    world::{StoredTimer, World},
};

/// One that was released is at home while it is this near its area.
const HOME_TILES: u16 = 4;
/// One that was lured this far from its area is lost. It is farther than any is spawned.
const LOST_TILES: u16 = 20;
/// The most that one look at a region takes away.
const BATCH: usize = 20;
/// Each round searches so few regions that all take `ROUNDS` of them.
const ROUND_INTERVAL: Duration = Duration::from_secs(60);
const ROUNDS: usize = 5;

pub(super) const WANDER_OFF: StoredTimer = StoredTimer::on_mobile("spawning.stray", wander_off);

/// One that is shut in a house is never near, or it would keep a place in the region that nobody else can get at.
pub(super) fn is_near(world: &World, spawn: &Spawn, home: &SpawnHome, at: Position, tiles: u16) -> bool {
    at.facet == spawn.facet && Area::around(at, tiles).overlaps(&home.area) && world.terrain().building_at(at).is_none()
}

/// For a creature that has lost its owner. It belongs to its old region again. Unless someone takes it on, it leaves the
/// world in time if it is found outside that region, if the region has no room for it, or if it had none.
pub fn set_loose(world: &mut World, creature: MobileId, by: MobileId, former_home: Option<SpawnHome>) -> Outcome {
    let stay = world.settings().ultima.fairness.stray_minutes.duration();
    if !stay.is_zero() {
        world.set_timer(creature, &WANDER_OFF, world.now() + stay);
        count_against(world, by, creature);
    }
    world.set_home(creature, former_home).map(drop)
}

/// Past the limit the oldest leaves early, so that nobody fills a street with bought chickens.
fn count_against(world: &mut World, player: MobileId, creature: MobileId) {
    let most = world.settings().ultima.fairness.strays.0 as usize;
    let claimant = allowances::claimant_of(world, player).ok().filter(|_| most > 0).cloned();
    let Some(claimant) = claimant else { return };
    let mut strays = world.tables.spawning.released.remove(&claimant).unwrap_or_default();
    let is_wild = |id| world.present(id).is_ok_and(|it| it.service.is_none());
    strays.retain(|&id| id != creature && is_wild(id) && was_released(world, id));
    strays.push_back(creature);
    let oldest = if strays.len() > most { strays.pop_front() } else { None };
    world.tables.spawning.released.insert(claimant, strays);
    if let Some(oldest) = oldest {
        world.set_timer(oldest, &WANDER_OFF, world.now());
    }
}

fn wander_off(world: &mut World, id: MobileId) -> Outcome {
    let creature = world.mobile(id)?;
    let spawns = SpawnsInForce::of(world);
    let has_a_place = |home: &SpawnHome| {
        let Some(spawn) = spawns.get(&home.region) else { return false };
        is_near(world, spawn, home, creature.position, HOME_TILES)
            && world.residents(&home.region).len() <= spawn.max as usize
    };
    if creature.service.is_some() || !creature.is_present() || creature.home.as_ref().is_some_and(has_a_place) {
        return Ok(());
    }
    world.remove_mobile(id, LedgerReason::SPAWNS)
}

pub(super) fn keep_searching(world: &mut World, round: usize) {
    world.after(ROUND_INTERVAL, move |world| {
        keep_searching(world, (round + 1) % ROUNDS);
        for (region, spawn) in SpawnsInForce::of(world).iter().skip(round).step_by(ROUNDS) {
            clear_lost(world, region, spawn);
        }
        Ok(())
    });
}

/// Lets a region fill again in place of those that were released outside it, or that sleep far from it.
fn clear_lost(world: &mut World, region: &Key, spawn: &Spawn) {
    let is_lost = |&id: &MobileId| {
        let Ok(creature) = world.present(id) else { return false };
        let is_beyond =
            |tiles| creature.home.as_ref().is_some_and(|it| !is_near(world, spawn, it, creature.position, tiles));
        is_beyond(HOME_TILES)
            && (was_released(world, id) || (is_beyond(LOST_TILES) && !world.is_awake(creature.position)))
    };
    let lost: Vec<_> = world.residents(region).iter().copied().filter(is_lost).take(BATCH).collect();
    for id in lost {
        // Whoever lost a pet has until its timer to tame it again.
        let cleared = if was_released(world, id) {
            world.set_home(id, None).map(drop)
        } else {
            world.remove_mobile(id, LedgerReason::SPAWNS)
        };
        world.expect_success("clearing a creature that strayed", cleared);
    }
}

/// Whether it was lately released, or has been lured far from its region.
pub fn is_astray(world: &World, creature: &Mobile) -> bool {
    let is_far_from = |home: &SpawnHome| !Area::around(creature.position, LOST_TILES).overlaps(&home.area);
    was_released(world, creature.id) || creature.home.as_ref().is_some_and(is_far_from)
}

fn was_released(world: &World, creature: MobileId) -> bool {
    world.timer_deadline(creature, &WANDER_OFF).is_some()
}
