//! Accounts cost nothing, so one person may have many. Two things about how an account was made keep such a person from
//! using up what all must share: where it was made from, and whether it is still new.

use std::{net::IpAddr, time::Duration};

use super::state::{SeparateAccount, UnusedAccount};
use crate::{
    model::{Key, MobileId, calendar::REAL_DAY},
    protocol::Outcome,
    world::World,
};

/// An address passes to other people in time, and then has room for separate accounts again.
const ADDRESS_REMEMBERED: Duration = Duration::from_hours(90 * 24);

pub fn made_today_from(world: &World, address: IpAddr) -> u32 {
    let known = world.tables.allowances.addresses.get(&address);
    known.filter(|known| world.now() < known.day_ends).map_or(0, |known| known.made_today)
}

/// For an account that a player has just made. The address is `None` if it is one that no limit applies to.
pub fn note_new_account(world: &mut World, account: &Key, address: Option<IpAddr>) {
    let (now, most) = (world.now(), world.settings().ultima.fairness.accounts_per_address.0 as usize);
    let tables = &mut world.tables.allowances;
    tables.unused.insert(account.clone(), UnusedAccount { made: now, kits: Default::default() });
    let own = tables.used.get_or_default(account.clone());
    own.made = Some(now);
    let Some(address) = address else { return };

    let known = tables.addresses.get_or_default(address);
    if known.day_ends <= now {
        (known.day_ends, known.made_today) = (now + REAL_DAY, 0);
    }
    known.made_today += 1;
    known.separate.retain(|it| now.since(it.made) < ADDRESS_REMEMBERED);
    if known.separate.len() < most {
        known.separate.push(SeparateAccount { account: account.clone(), made: now });
    } else if most > 0 {
        own.counts_as = known.separate.last().map(|it| it.account.clone());
    }
}

/// For an account that is removed. A stranger may take its name, so its share passes to one that drew on it.
pub fn forget_account(world: &mut World, account: &Key) {
    let (now, tables) = (world.now(), &mut world.tables.allowances);
    let Some(removed) = tables.used.remove(account) else { return };
    let sharers = tables.used.iter().filter(|(_, it)| it.counts_as.as_ref() == Some(account));
    let sharers: Vec<Key> = sharers.map(|(sharer, _)| sharer.clone()).collect();
    let heir = sharers.first();
    for sharer in &sharers {
        tables.used.get_or_default(sharer.clone()).counts_as = heir.filter(|&heir| heir != sharer).cloned();
    }
    if let Some(heir) = heir {
        tables.used.get_or_default(heir.clone()).rewards.extend(removed.rewards);
    }

    let listing = tables.addresses.iter().find(|(_, known)| known.separate.iter().any(|it| it.account == *account));
    let Some((&address, _)) = listing else { return };
    let known = tables.addresses.get_or_default(address);
    match (known.separate.iter_mut().find(|it| it.account == *account), heir) {
        (Some(place), Some(heir)) => place.account = heir.clone(),
        _ => known.separate.retain(|it| it.account != *account),
    }
    if known.separate.is_empty() && known.day_ends <= now {
        tables.addresses.remove(&address);
    }
}

/// The account in whose name this one draws on what all share: itself, or an earlier one from the same address.
pub fn claimant<'a>(world: &'a World, account: &'a Key) -> &'a Key {
    if world.settings().ultima.fairness.accounts_per_address.0 == 0 {
        return account;
    }
    world.tables.allowances.used.get(account).and_then(|it| it.counts_as.as_ref()).unwrap_or(account)
}

pub fn claimant_of(world: &World, player: MobileId) -> Outcome<&Key> {
    Ok(claimant(world, &world.player(player)?.account))
}

/// Whether two players draw on one share. Each of the operator's characters has its own.
pub fn count_together(world: &World, one: MobileId, other: MobileId) -> bool {
    match (claimant_of(world, one), claimant_of(world, other)) {
        (Ok(own), Ok(others)) => own == others && (one == other || !super::is_operators(world, own)),
        _ => false,
    }
}

/// Returns whether it counted as another until now.
pub fn set_apart(world: &mut World, account: &Key) -> bool {
    world.tables.allowances.used.get_mut(account).is_some_and(|it| it.counts_as.take().is_some())
}

/// How much longer the account is new, at the least.
pub(super) fn new_for(world: &World, player: MobileId) -> Duration {
    let own = world.player(player).ok().and_then(|it| world.tables.allowances.used.get(&it.account));
    let (Some(own), settings) = (own, &world.settings().ultima.fairness) else { return Duration::ZERO };
    let days = settings.new_account_days.duration();
    match own.made {
        Some(made) if !days.is_zero() && !world.authority(player).is_staff() => {
            (made + days).since(world.now()).max(settings.new_account_hours.duration().saturating_sub(own.played))
        }
        _ => Duration::ZERO,
    }
}

pub fn is_new(world: &World, player: MobileId) -> bool {
    !new_for(world, player).is_zero()
}
