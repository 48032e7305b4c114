//! Spawn regions, which bring another creature some minutes after one is tamed, hired or killed, or another
//! item after one is taken.

use std::time::Duration;

use super::on_demand;
use crate::{
    content::spawns::Spawn,
    model::{
        Area, Dice, ItemId, ItemPlace, Key, LedgerReason, MobileId, Position, SpawnHome, Time, terrain::WalkerKind,
    },
    protocol::Outcome,
    rules::{creation, staff_templates::SpawnsInForce},
    world::World,
};

const ROUND_INTERVAL: Duration = Duration::from_secs(10);
/// For a region that refills in less than `SHORT_WAIT`.
const QUICK_ROUND_INTERVAL: Duration = Duration::from_secs(1);
const SHORT_WAIT: Duration = Duration::from_secs(60);
const RETRY_INTERVAL: Duration = Duration::from_secs(60);
const TILE_TRIES: usize = 100;
/// When those have all failed, this many more may end beside the area, up to `SETTLING_RADIUS` tiles off.
const SETTLING_TRIES: usize = 4;
const SETTLING_RADIUS: u16 = 16;
/// A roof is no place to stand if the right storey is within this many tiles.
const ROOF_RADIUS: u16 = 2;
/// The most creatures made in one go, so that filling a large region never holds the world.
const BATCH: u32 = 20;

/// A region is in the table from its first fill. Its `next` is zero while it is full.
pub(super) fn keep_filled(world: &mut World) {
    // In a hurry of days, a round a minute is as good, and much quicker.
    let hurried = world.hurry().is_some_and(|until| until.since(world.now()) > RETRY_INTERVAL * 60);
    world.after(if hurried { RETRY_INTERVAL } else { ROUND_INTERVAL }, |world| {
        keep_filled(world);
        Ok(())
    });
    if !are_enabled(world) {
        return;
    }
    let mut quick = Vec::new();
    for (id, spawn) in SpawnsInForce::of(world).iter() {
        refill_if_due(world, id, spawn);
        if spawn.on_demand && world.settings().ultima.fairness.spawns_on_demand {
            let served = on_demand::serve(world, id, spawn);
            world.expect_success("sending a creature on demand", served);
        }
        if round_interval(spawn) < ROUND_INTERVAL && !hurried {
            quick.push(id.clone());
        }
    }
    plan_quick_rounds(world, quick, world.now() + ROUND_INTERVAL);
}

/// Looks at those regions alone until the next round of all.
fn plan_quick_rounds(world: &mut World, regions: Vec<Key>, until: Time) {
    if regions.is_empty() || world.now() + QUICK_ROUND_INTERVAL >= until {
        return;
    }
    world.after(QUICK_ROUND_INTERVAL, move |world| {
        let spawns = SpawnsInForce::of(world);
        for id in &regions {
            if let Some(spawn) = spawns.get(id).filter(|_| are_enabled(world)) {
                refill_if_due(world, id, spawn);
            }
        }
        plan_quick_rounds(world, regions, until);
        Ok(())
    });
}

fn are_enabled(world: &World) -> bool {
    world.settings().ultima.spawns.enabled && !world.settings().world.empty_field
}

/// Takes away a region's wild creatures and untaken items, and fills it afresh if it still exists.
pub fn restock(world: &mut World, region: &Key) -> Outcome {
    for creature in world.residents(region).to_vec() {
        world.remove_mobile(creature, LedgerReason::SPAWNS)?;
    }
    for (item, _) in untaken(world, region).collect::<Vec<_>>() {
        if world.item(item)?.contents.is_empty() {
            world.remove_item(item, LedgerReason::SPAWNS)?;
        }
    }
    world.tables.spawning.regions.remove(region);
    if let Some(spawn) = SpawnsInForce::of(world).get(region).filter(|_| are_enabled(world)) {
        schedule_refill(world, region, spawn);
        fill(world, region.clone(), spawn.max);
    }
    Ok(())
}

fn round_interval(spawn: &Spawn) -> Duration {
    if spawn.max_minutes.duration() < SHORT_WAIT { QUICK_ROUND_INTERVAL } else { ROUND_INTERVAL }
}

/// Takes away the wild creatures whose region or area the templates no longer have. Their regions fill afresh.
pub(super) fn review(world: &mut World) {
    let spawns = SpawnsInForce::of(world);
    for id in world.tables.spawning.regions.keys().cloned().collect::<Vec<_>>() {
        let areas = spawns.get(&id).map_or(&[][..], |spawn| &spawn.areas);
        let home = |creature: &MobileId| Some(world.mobile(*creature).ok()?.home.as_ref()?.area);
        let strays = world.residents(&id).iter().filter(|it| home(it).is_some_and(|area| !areas.contains(&area)));
        for stray in strays.copied().collect::<Vec<_>>() {
            let removed = world.remove_mobile(stray, LedgerReason::SPAWNS);
            world.expect_success("removing a creature whose region is gone", removed);
            world.tables.spawning.regions.remove(&id);
        }
    }
}

/// The items that lie where the region put them.
fn untaken(world: &World, region: &Key) -> impl Iterator<Item = (ItemId, Position)> {
    let put_down = world.tables.spawning.regions.get(region).into_iter().flat_map(|state| &state.items).copied();
    put_down.filter(|&(item, at)| world.item(item).is_ok_and(|item| item.place == ItemPlace::Ground(at)))
}

pub fn population(world: &World, region: &Key) -> u32 {
    (world.residents(region).len() + untaken(world, region).count()) as u32
}

/// A region leaves the world's dice alone, so that an edit to one changes nothing that happens elsewhere.
fn own_dice(world: &World, region: &Key) -> Dice {
    world.dice.fork(&format!("{region} {} {}", world.now().0, population(world, region)))
}

pub(super) fn with_dice<T>(world: &mut World, dice: Dice, act: impl FnOnce(&mut World) -> T) -> T {
    let shared = std::mem::replace(&mut world.dice, dice);
    let result = act(world);
    world.dice = shared;
    result
}

fn set_next(world: &mut World, region: &Key, next: Time) {
    world.tables.spawning.regions.get_or_default(region.clone()).next = next;
}

fn refill_if_due(world: &mut World, id: &Key, spawn: &Spawn) {
    let missing = spawn.max.saturating_sub(population(world, id));
    let count = match world.tables.spawning.regions.get(id).map(|state| state.next) {
        None if world.settings().ultima.spawns.initial_fill => missing,
        Some(next) if next.0 == 0 && missing > 0 => return schedule_refill(world, id, spawn),
        Some(next) if next.0 == 0 || next > world.now() => return,
        _ => missing.min(spawn.call),
    };
    schedule_refill(world, id, spawn);
    fill(world, id.clone(), count);
}

/// The wait is counted from a round, which comes up to one interval after the loss, so it is that much shorter.
fn schedule_refill(world: &mut World, id: &Key, spawn: &Spawn) {
    let (shortest, longest) = (spawn.min_minutes.duration().as_secs(), spawn.max_minutes.duration().as_secs());
    let longest = longest.saturating_sub(2 * round_interval(spawn).as_secs());
    let seconds = own_dice(world, id).roll(shortest..=longest);
    set_next(world, id, world.now() + Duration::from_secs(seconds.max(1)));
}

fn fill(world: &mut World, id: Key, count: u32) {
    let spawns = SpawnsInForce::of(world);
    let Some(spawn) = spawns.get(&id) else { return };
    for _ in 0..count.min(BATCH) {
        let dice = own_dice(world, &id);
        let spawned = with_dice(world, dice, |world| spawn_one(world, &id, spawn, spawn.max_of_a_kind));
        let retry = world.now() + RETRY_INTERVAL;
        match world.allow_refusal(spawned) {
            Some(Attempt::Spawned) => {}
            // The ground will be no different in a minute, and looking for it is dear.
            Some(Attempt::NoGround) => {
                return set_next(world, &id, retry.max(world.now() + spawn.max_minutes.duration()));
            }
            Some(Attempt::NoRoom) | None => return set_next(world, &id, retry),
        }
    }
    if count > BATCH {
        world.after(Duration::ZERO, move |world| {
            fill(world, id, count - BATCH);
            Ok(())
        });
    } else if population(world, &id) >= spawn.max {
        set_next(world, &id, Time(0));
    }
}

/// One creature more, however many the region has.
pub(super) fn spawn_extra(world: &mut World, region: &Key, spawn: &Spawn) -> Option<MobileId> {
    let (before, dice) = (world.residents(region).to_vec(), own_dice(world, region));
    let spawned = with_dice(world, dice, |world| spawn_one(world, region, spawn, None));
    world.allow_refusal(spawned)?;
    world.residents(region).iter().copied().find(|id| !before.contains(id))
}

enum Attempt {
    Spawned,
    /// Every kind is at its limit, or every tile tried is taken.
    NoRoom,
    NoGround,
}

fn spawn_one(world: &mut World, region: &Key, spawn: &Spawn, max_of_a_kind: Option<u32>) -> Outcome<Attempt> {
    let has_room = |template| max_of_a_kind.is_none_or(|most| count_of(world, region, template) < most as usize);
    let choices: Vec<_> = spawn.choices.iter().filter(|(template, _)| has_room(template)).collect();
    let Some((template, _)) = world.dice.pick_weighted(&choices, |(_, weight)| *weight) else {
        return Ok(Attempt::NoRoom);
    };
    let swims = world.content.mobiles.or_plain(template).gait() == WalkerKind::Swimmer;
    let mut failure = Attempt::NoGround;
    let tile = (0..TILE_TRIES + SETTLING_TRIES).find_map(|tries| {
        let (at, area) = try_tile(world, spawn, swims, tries >= TILE_TRIES)?;
        failure = Attempt::NoRoom;
        world.obstacle_at(at).is_none().then_some((at, area))
    });
    let Some((at, area)) = tile else { return Ok(failure) };
    if spawn.is_of_items() {
        put_down(world, region, template, at)?;
    } else {
        let creature = creation::creature(world, template, at)?;
        world.set_home(creature, Some(SpawnHome { region: region.clone(), area }))?;
    }
    Ok(Attempt::Spawned)
}

fn count_of(world: &World, region: &Key, template: &Key) -> usize {
    let residents = world.residents(region).iter().filter_map(|&id| world.mobile(id).ok());
    let items = untaken(world, region).filter_map(|(id, _)| world.item(id).ok());
    let templates = residents.map(|creature| &creature.template).chain(items.map(|item| &item.template));
    templates.filter(|&own| own == template).count()
}

fn put_down(world: &mut World, region: &Key, template: &str, at: Position) -> Outcome {
    let item = creation::item(world, template, 1)?;
    let item = world.add_item(item, ItemPlace::Ground(at), LedgerReason::SPAWNS)?;
    let items = untaken(world, region).chain([(item, at)]).collect();
    world.tables.spawning.regions.get_or_default(region.clone()).items = items;
    Ok(())
}

fn try_tile(world: &mut World, spawn: &Spawn, swims: bool, settles: bool) -> Option<(Position, Area)> {
    let area = *world.dice.pick_weighted(&spawn.areas, |area| area.tiles() as u32)?;
    let near =
        Position::new(spawn.facet, world.dice.roll(area.x1..=area.x2), world.dice.roll(area.y1..=area.y2), spawn.z);
    let terrain = world.terrain();
    let at = match (swims, settles) {
        (true, _) => terrain.stand_at_as(near, WalkerKind::Swimmer),
        (false, true) => terrain.nearest_standing(near, SETTLING_RADIUS),
        (false, false) => terrain.nearest_standing(near, ROOF_RADIUS).filter(|at| at.is_within(0, near)),
    }?;
    let unfit = spawn.exclude.iter().any(|area| area.contains(at)) || (spawn.only_outside && terrain.is_indoors(at));
    // In a player's house it would be out of everyone else's reach, and still count.
    (!unfit && terrain.building_at(at).is_none()).then_some((at, area))
}
