//! What is counted for a whole account, so that making or deleting a character gains nothing.

mod origins;
mod standing;
pub mod state;

use std::time::Duration;

pub use origins::{
    claimant, claimant_of, count_together, forget_account, is_new, made_today_from, note_new_account, set_apart,
};
pub use standing::{Standing, check_not_new, check_open, open_part, share_left};

use crate::{
    model::{Gold, Key, MobileId, calendar::REAL_DAY, words},
    protocol::Outcome,
    rules::cluster,
    world::World,
};

crate::messages! {
    TOO_MANY_MADE("allowances-too-many-characters") =
        "This account has made many characters lately. It can make another in { $wait }.";
    TOO_MUCH_AUDITED("allowances-too-much-audited") =
        "Your staff commands have filled your share of the audit log. You can give another in { $wait }.";
}

const AUDITED_BYTES_A_DAY: u32 = 2 << 20;
/// The time, the name and the verb.
const AUDIT_LINE_BYTES: u32 = 80;

/// An account with no password cannot be reached from the network: it is the consoles' or a playtest's.
pub fn is_operators(world: &World, account: &str) -> bool {
    world.tables.accounts.get(account).is_some_and(|account| account.password.is_none())
}

/// The characters whose holdings count together with this player's, the player among them.
pub fn household(world: &World, player: MobileId) -> Vec<MobileId> {
    let Ok(own) = world.player(player) else { return Vec::new() };
    match world.tables.accounts.get(&own.account) {
        Some(account) if !is_operators(world, &own.account) => account.characters.clone(),
        _ => vec![player],
    }
}

/// Whether a player whose account holds so many may have another. Staff have no limits.
pub fn has_room(world: &World, player: MobileId, held: usize, limit: u32) -> bool {
    limit == 0 || held < limit as usize || world.authority(player).is_staff()
}

/// Something that all accounts draw on, such as a vendors' budget.
pub struct SharedAllowance {
    pub size: u64,
    pub taken: u64,
    /// By one `claimant`.
    pub taken_by_own: u64,
}

/// Counts a staff command for the audit log. No command runs unlogged, so the log is bounded by refusing them.
pub fn count_audited(world: &mut World, player: MobileId, bytes: usize) -> Outcome {
    let now = world.now();
    let until = world.tables.allowances.audited_until.entry(player).or_default();
    let wait = until.since(now).saturating_sub(REAL_DAY);
    TOO_MUCH_AUDITED.with("wait", words::span(wait)).unless(wait.is_zero())?;
    *until = (*until).max(now) + REAL_DAY / AUDITED_BYTES_A_DAY * (AUDIT_LINE_BYTES + bytes as u32);
    Ok(())
}

/// For an account whose address has had its starting gold for the day.
pub fn withhold_purse(world: &mut World, account: &Key) {
    let purses = world.settings().ultima.fairness.purses.0;
    world.tables.allowances.used.get_or_default(account.clone()).purses = purses;
}

pub fn may_make_character(world: &World, account: &str) -> Outcome {
    let at_once = world.settings().ultima.fairness.new_characters.0;
    let Some(used) = world.tables.allowances.used.get(account).filter(|_| at_once > 0) else { return Ok(()) };
    let wait = used.characters_until.since(world.now()).saturating_sub(REAL_DAY * (at_once - 1));
    TOO_MANY_MADE.with("wait", words::span(wait)).unless(wait.is_zero())
}

/// Counts a character that is about to join the account. Returns whether it starts with gold.
pub fn count_new_character(world: &mut World, account: &str) -> bool {
    if is_operators(world, account) {
        return true;
    }
    let (now, most) = (world.now(), world.settings().ultima.fairness.purses.0);
    let held = world.tables.accounts.get(account).map_or(0, |account| account.characters.len() as u32);
    let held = held.max(cluster::characters_of(world, account).len() as u32);
    let used = world.tables.allowances.used.get_or_default(account.into());
    used.characters_until = used.characters_until.max(now) + REAL_DAY;
    // Characters made in another realm, or before purses were counted, have each had one.
    let had = used.purses.max(held);
    used.purses = had.saturating_add(1);
    most == 0 || had < most
}

/// Counts a reward and returns true, unless the account has had it within `rest`, or with no `rest`, ever. One that
/// comes again, or is large, is counted for all the accounts that draw on one share: they can all take part in one
/// kill, or pass a pet round.
pub fn claim_reward(
    world: &mut World,
    player: MobileId,
    name: &Key,
    gold: Gold,
    rest: Option<Duration>,
) -> Outcome<bool> {
    let (now, account) = (world.now(), world.player(player)?.account.clone());
    let settings = &world.settings().ultima.fairness;
    if is_operators(world, &account) || !settings.rewards_per_account {
        return Ok(true);
    }
    let mut accounts = vec![account.clone()];
    if rest.is_some() || gold.0 > u64::from(settings.small_reward.0) {
        accounts.push(claimant(world, &account).clone());
    }
    let used = &mut world.tables.allowances.used;
    let mut times_paid = accounts.iter().filter_map(|account| used.get(account)?.rewards.get(name).copied());
    if times_paid.any(|paid| rest.is_none_or(|rest| now < paid + rest)) {
        return Ok(false);
    }
    for account in accounts {
        used.get_or_default(account).rewards.insert(name.clone(), now);
    }
    Ok(true)
}
