//! Townsfolk as customers. They call on each shop through the day, and buy by price, quality, place and announcements.

mod budget;
pub mod visitors;
pub mod worth;

use std::time::Duration;

use super::{payroll, records::record, sales, tasks, wares};
use crate::{
    model::{Gold, GoldAccount, Key, LedgerReason, MobileId, Position, calendar::DAY},
    protocol::Outcome,
    rules::allowances,
    world::{StoredTimer, World},
};

pub(super) const CALL: StoredTimer = StoredTimer::on_mobile("townsfolk.call", call);

/// The tasks whose wares townsfolk buy.
const SHOP_TASKS: [&str; 3] = ["bartender", "waiter", "seller"];
/// The share of callers who come in: on leased premises, elsewhere in town, and just outside it.
const ON_PREMISES: f64 = 0.65;
const IN_TOWN: f64 = 0.5;
const OUTSIDE: f64 = 0.3;
/// Nobody walks farther than this from the middle of a town, in tiles.
const LONGEST_WALK: u16 = 400;
/// What each gold a day that is spent on announcements adds, and the most gold that counts.
const PER_ANNOUNCED_GOLD: f64 = 0.08;
const MOST_ANNOUNCED_GOLD: u64 = 6;
const ANNOUNCER_RANGE: u16 = 15;

/// Sets the timers of shops that have none.
pub(super) fn start(world: &mut World) {
    let shops: Vec<_> = SHOP_TASKS.iter().flat_map(|kind| tasks::holders(world, kind)).collect();
    for servant in shops {
        expect_callers(world, servant);
    }
}

/// A player's servant that sells something has a caller on the way.
pub(super) fn expect_callers(world: &mut World, servant: MobileId) {
    let is_shop = record(world, servant)
        .is_ok_and(|it| it.employer.is_some() && it.tasks.iter().any(|task| SHOP_TASKS.contains(&task.kind.as_str())));
    if is_shop && world.timer_deadline(servant, &CALL).is_none() {
        let usual = DAY.as_secs() / u64::from(world.settings().ultima.selling.calls_per_day.0);
        let pause = Duration::from_secs(world.dice.roll(usual / 2..=usual * 3 / 2));
        world.set_timer(servant, &CALL, world.now() + pause);
    }
}

fn call(world: &mut World, servant: MobileId) -> Outcome {
    expect_callers(world, servant);
    let (Some(employer), spot) = record(world, servant).map(|it| (it.employer, it.spot))? else { return Ok(()) };
    let Some((town, footfall)) = catchment(world, spot) else { return Ok(()) };
    let chance = footfall * (1.0 + PER_ANNOUNCED_GOLD * announced(world, employer, spot) as f64);
    if !world.dice.chance(chance) {
        return Ok(());
    }
    let account = allowances::claimant_of(world, employer)?.clone();
    let can_spend = budget::left_for(world, &town, employer, &account);
    let mut wares = wares::of(world, servant);
    wares.retain(|ware| ware.worth > Gold(0) && ware.price <= can_spend);
    if wares.is_empty() {
        return Ok(());
    }
    let ware = wares.swap_remove(world.dice.roll(0..=wares.len() - 1));
    if !world.dice.chance(appeal(ware.price, ware.worth)) {
        visitors::send(world, servant, visitors::errand_in_vain(&ware.name, ware.price))?;
        return sales::record_too_dear(world, servant);
    }
    world.move_gold(GoldAccount::Source(LedgerReason::TOWNSFOLK), GoldAccount::Earnings(servant), ware.price)?;
    (ware.sell_to_townsfolk)(world)?;
    budget::spend(world, town, account, ware.price);
    sales::record_sale(world, servant, ware.price, Gold(0))?;
    sales::record_deal(world, servant, sales::Deal::SoldToTownsfolk, &ware.name, ware.price)?;
    visitors::send(world, servant, visitors::errand(&ware.name, ware.price))
}

/// Everyone buys at half of a thing's worth, and nobody at all of it.
fn appeal(price: Gold, worth: Gold) -> f64 {
    (2.0 * (1.0 - price.0 as f64 / worth.0 as f64)).clamp(0.0, 1.0)
}

/// The town whose folk come to a spot, and the share of callers who do.
fn catchment(world: &World, spot: Position) -> Option<(Key, f64)> {
    let land = &world.content.servants.land;
    let towns = land.iter().filter_map(|land| world.content.places.get_key_value(&land.town));
    let (id, town) = towns.min_by_key(|(_, town)| town.on(spot.facet).distance(spot))?;
    let distance = town.on(spot.facet).distance(spot);
    let share = if land.iter().flat_map(|land| &land.premises).any(|premises| premises.area.contains(spot)) {
        ON_PREMISES
    } else if town.contains(spot) {
        IN_TOWN
    } else {
        OUTSIDE * f64::from(LONGEST_WALK.checked_sub(distance)?) / f64::from(LONGEST_WALK)
    };
    Some((id.clone(), share))
}

/// The gold a day that the employer spends on announcements around a spot.
fn announced(world: &World, employer: MobileId, spot: Position) -> u64 {
    let mut gold = 0;
    for (servant, _) in payroll::of(world, employer) {
        if record(world, servant).is_ok_and(|it| it.spot.is_within(ANNOUNCER_RANGE, spot)) {
            gold += tasks::announce::daily_cost(world, servant).0;
        }
    }
    gold.min(MOST_ANNOUNCED_GOLD)
}
