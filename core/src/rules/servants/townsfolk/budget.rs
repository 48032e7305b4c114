//! What a town's folk spend in a day, and how it is shared among the accounts that keep shops there.

use crate::{
    model::{Gold, Key, MobileId, calendar::day_number},
    rules::{allowances, servants::state::TownSpending},
    world::World,
};

/// No account gets more than an even share with those who sold yesterday, so the first to open cannot take it all.
pub(super) fn left_for(world: &World, town: &Key, employer: MobileId, account: &Key) -> Gold {
    let (settings, today) = (&world.settings().ultima.selling, day_number(world.now()));
    let (budget, most) = (u64::from(settings.town_budget.0), u64::from(settings.account_budget.0));
    let (spent, own, accounts) = match world.tables.servants.town_spending.get(town) {
        Some(it) if it.day == today => {
            (it.total.0, it.by_account.get(account).map_or(0, |sum| sum.0), it.accounts_before)
        }
        Some(it) => (0, 0, it.by_account.len()),
        None => (0, 0, 0),
    };
    let share = most.min(budget / (accounts as u64 + 1));
    Gold(share.saturating_sub(own).min(allowances::open_part(world, employer, budget).saturating_sub(spent)))
}

pub(super) fn spend(world: &mut World, town: Key, account: Key, sum: Gold) {
    let day = day_number(world.now());
    let spending = world.tables.servants.town_spending.get_or_default(town);
    if spending.day != day {
        *spending = TownSpending { day, accounts_before: spending.by_account.len(), ..TownSpending::default() };
    }
    spending.total += sum;
    *spending.by_account.entry(account).or_default() += sum;
}
