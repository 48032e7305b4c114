//! What each kingdom lets its vendors spend in a year, and the rest that thrift earns its citizens.

use super::state::SleepBonus;
use super::{
    almanac::YearlyEvent,
    history,
    records::{name, of},
};
use crate::{
    content::kingdoms::VendorSpecialty,
    model::{Gold, Key, MobileId, calendar::Date, words},
    protocol::Outcome,
    rules::{
        allowances::{self, SharedAllowance},
        skills,
    },
    world::World,
};

crate::messages! {
    REFILLED("kingdoms-refilled") = "This year's budget has been given to the vendors.";
    RESTED("kingdoms-rested") = "{ $kingdom } spent less than its budget last year. You have a sleep bonus for { $span }.";
}

pub const NEW_YEAR: YearlyEvent = YearlyEvent {
    name: "new_year",
    date: Date { year: 0, starfall: 0, week: 0, day: 0, hour: 0, minute: 0 },
    happen: refill,
};

pub fn left(world: &World, kingdom: &Key, specialty: &VendorSpecialty) -> Gold {
    let spent = world.tables.kingdoms.spent.get(&(kingdom.clone(), specialty.number));
    specialty.budget.spend(spent.copied().unwrap_or_default()).unwrap_or_default()
}

/// What vendors may still pay this player's account. One thing can be dearer than a share, so an account that has had
/// nothing may sell one for all that is open to it.
pub fn left_for(
    world: &World,
    kingdom: &Key,
    specialty: &VendorSpecialty,
    player: MobileId,
    is_one_thing: bool,
) -> Outcome<Gold> {
    let key = (kingdom.clone(), specialty.number, allowances::claimant_of(world, player)?.clone());
    let taken_by_own = world.tables.kingdoms.paid_to.get(&key).map_or(0, |sum| sum.0);
    let (size, left) = (specialty.budget.0, left(world, kingdom, specialty));
    if is_one_thing && taken_by_own == 0 {
        return Ok(Gold(allowances::open_part(world, player, size).saturating_sub(size - left.0)));
    }
    Ok(Gold(allowances::share_left(world, player, &SharedAllowance { size, taken: size - left.0, taken_by_own })))
}

/// For a sum that is within what is `left_for` the account.
pub fn pay_to(world: &mut World, kingdom: &Key, specialty: u16, account: &Key, sum: Gold) {
    *world.tables.kingdoms.paid_to.get_or_default((kingdom.clone(), specialty, account.clone())) += sum;
    spend(world, kingdom, specialty, sum);
}

/// For a sum that is within what is `left`.
pub fn spend(world: &mut World, kingdom: &Key, specialty: u16, sum: Gold) {
    *world.tables.kingdoms.spent.get_or_default((kingdom.clone(), specialty)) += sum;
}

/// Each specialty with more than half of its budget left earns its share of the longest bonus.
fn refill(world: &mut World) {
    let (content, year) = (world.content.clone(), Date::at(world.now()).year);
    let longest = content.settings.ultima.goods.longest_sleep_bonus_minutes.duration();
    let specialties = &content.kingdoms.vendors.specialties;
    for kingdom in content.kingdoms.kingdoms.keys() {
        let underspent = specialties.values().filter(|it| left(world, kingdom, it).0 > it.budget.0 / 2).count();
        let span = longest * underspent as u32 / specialties.len().max(1) as u32;
        world.tables.kingdoms.sleep_bonuses.insert(kingdom.clone(), SleepBonus { year, span });
    }
    world.tables.kingdoms.spent.clear();
    world.tables.kingdoms.paid_to.clear();
    history::proclaim(world, REFILLED);
    let online: Vec<_> = world.online().collect();
    world.a_few_at_a_time(online, |world, player| {
        if world.is_online(player) {
            let granted = grant_sleep_bonus(world, player);
            world.expect_success("a sleep bonus", granted);
        }
    });
}

/// It runs by the world's clock, so one who was away has it from the next login.
pub(super) fn grant_sleep_bonus(world: &mut World, player: MobileId) -> Outcome {
    let (kingdom, now) = (of(world, player), world.now());
    let Some(&SleepBonus { year, span }) = world.tables.kingdoms.sleep_bonuses.get(&kingdom) else { return Ok(()) };
    if span.is_zero() || world.player(player)?.citizen.rested_in >= year {
        return Ok(());
    }
    world.player_mut(player)?.citizen.rested_in = year;
    skills::grant_sleep_bonus(world, player, now + span)?;
    world.tell(player, RESTED.with("kingdom", name(world, &kingdom)).with("span", words::span(span)));
    Ok(())
}

/// A new citizen had no part in last year's thrift.
pub fn forgo_sleep_bonus(world: &mut World, player: MobileId) -> Outcome {
    world.player_mut(player)?.citizen.rested_in = Date::at(world.now()).year;
    Ok(())
}
