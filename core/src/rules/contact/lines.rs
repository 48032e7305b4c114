//! How much an account may say, and the last lines that it said.

use std::time::Duration;

use itertools::Itertools;

use super::{
    accounts::{Character, account, account_of, speaker},
    forwarding::check_reachable,
    ignoring::{ignores, ignores_speaker, listeners},
    muting::may_speak,
    state::{RecentTalk, SaidLine, Speaker},
};
use crate::{
    model::{Key, MobileId, Position, words},
    protocol::{Event, Message, Outcome},
    rules::allowances,
    world::World,
};

crate::messages! {
    TOO_LONG("speech-too-long") = "You can say { $most } { $most ->
        [one] character
        *[other] characters
        } at a time at most.";
    IGNORED("contact-ignored") = "{ $player } does not want to hear from you.";
    TOO_FAST("contact-too-fast") = "You are talking too fast, and no other player heard that. Wait a moment.";
}

const MAX_CHARS: usize = 400;
/// Of those said to all, and of those said to each account.
const LINES_KEPT: usize = 20;
const LINES_KEPT_IN_ALL: usize = 100;
/// What each small deed takes of the allowance, and so how often one is told of in the long run.
pub const DEED_COST: Duration = Duration::from_secs(2);
const DEEDS_AT_ONCE: u32 = 10;
/// An account that has been quiet for this long is forgotten.
const MEMORY: Duration = Duration::from_secs(3600);

/// One line of a player's, fit to be shown to others.
pub fn clean_words(text: &str) -> Outcome<String> {
    let text = words::clean_line(text);
    TOO_LONG.with("most", MAX_CHARS).when(text.chars().count() > MAX_CHARS)?;
    Ok(text)
}

/// Refuses one who is muted, or whom the other ignores. The sender may be a follower or a servant, and the other may
/// be offline.
pub fn may_address(world: &World, from: MobileId, to: MobileId) -> Outcome {
    may_speak(world, from)?;
    IGNORED.with("player", world.definite_name(to)).when(ignores(world, to, from))
}

/// As `may_address`, for a character in any realm.
pub fn may_write_to(world: &World, from: MobileId, to: &Character) -> Outcome {
    if let Some(here) = to.here {
        return may_address(world, from, here);
    }
    may_speak(world, from)?;
    let from = speaker(world, from)?;
    let is_ignored = !from.is_staff && world.tables.contact.ignores(&to.account, &from.account);
    IGNORED.with("player", &to.name).when(is_ignored)?;
    check_reachable(world, to)
}

/// Lets a private line through and counts it, or refuses it. The caller delivers it.
pub fn send_line(world: &mut World, from: MobileId, to: &Character, text: &str) -> Outcome {
    may_write_to(world, from, to)?;
    count_line(world, from)?;
    let from = speaker(world, from)?;
    remember(world, &from, Some(to.account.clone()), text);
    Ok(())
}

/// Lets a line from another realm through to one player, or to many, or refuses it. It counts here too, so that an
/// account gains nothing by having characters in several realms.
pub fn receive_line(world: &mut World, from: &Speaker, to: Option<MobileId>, text: &str) -> Outcome {
    if let Some(to) = to {
        IGNORED.with("player", world.definite_name(to)).when(ignores_speaker(world, to, from))?;
    }
    let (only_to, now) = (to.map(|listener| account(world, listener)).transpose()?, world.now());
    if let Some((cost, allowance)) = cost_and_allowance(world) {
        let claimant = allowances::claimant(world, &from.account).clone();
        let recent = talk_of(world, claimant);
        recent.paid_until = (recent.paid_until.max(now) + cost).min(now + allowance);
    }
    remember(world, from, only_to, text);
    Ok(())
}

/// Lets a line for many through and counts it, or refuses it. The caller delivers it to its `listeners`.
pub fn publish_line(world: &mut World, from: MobileId, text: &str) -> Outcome {
    may_speak(world, from)?;
    count_line(world, from)?;
    let from = speaker(world, from)?;
    remember(world, &from, None, text);
    Ok(())
}

/// Tells someone what a player did that needs no consent, such as granting a right. It counts as a line, and is
/// dropped if a line would be refused. A player who did it for themselves is not told.
pub fn notify(world: &mut World, from: MobileId, to: MobileId, news: Message) {
    if from == to || may_address(world, from, to).is_err() || count_line(world, from).is_err() {
        return;
    }
    if world.is_connected(to) {
        world.tell(to, news);
    } else if world.player(to).is_ok() {
        let now = world.now();
        world.tables.mail.keep_minor_news(to, now, news.text());
    }
}

/// Those nearby who are to learn of something small that a player can do or cause without end, such as dropping a thing.
/// Past an allowance there are none, and whoever ignores the player is never one.
pub fn bystanders(world: &mut World, player: MobileId, at: Position, tiles: u16, cost: Duration) -> Vec<MobileId> {
    if !count_deed(world, player, cost) {
        return Vec::new();
    }
    let mut bystanders = listeners(world, player, world.players_near(at, tiles));
    bystanders.retain(|&other| other != player);
    bystanders
}

/// Returns whether the player's allowance had room for it.
fn count_deed(world: &mut World, player: MobileId, cost: Duration) -> bool {
    let now = world.now();
    let Ok(recent) = shared_talk(world, player) else { return false };
    if recent.deeds_paid_until.since(now) >= DEED_COST * DEEDS_AT_ONCE {
        return false;
    }
    recent.deeds_paid_until = recent.deeds_paid_until.max(now) + cost;
    true
}

/// As `tell_bystanders`, for one who may be far away, such as the owner of a shop.
pub fn tell_of_deed(world: &mut World, player: MobileId, listener: MobileId, deed: Message) {
    if !ignores(world, listener, player) && count_deed(world, player, DEED_COST) {
        world.tell(listener, deed);
    }
}

pub fn tell_bystanders(world: &mut World, player: MobileId, tiles: u16, deed: Message) {
    let Ok(at) = world.position_of(player) else { return };
    let bystanders = bystanders(world, player, at, tiles, DEED_COST);
    world.send_to(&bystanders, Event::Caption(deed.into()));
}

/// Oldest first. What was said in private to anyone but the witness is left out.
pub fn recent_lines(world: &World, account: &Key, witness: MobileId) -> Vec<SaidLine> {
    let Some(recent) = world.tables.contact.recent.get(account) else { return Vec::new() };
    let witness = account_of(world, witness);
    recent.lines.iter().filter(|line| line.only_to.is_none() || line.only_to.as_ref() == witness).cloned().collect()
}

/// Refuses an account that has said more than its share. Staff and the consoles have no limit.
pub fn count_line(world: &mut World, player: MobileId) -> Outcome {
    let Some((cost, allowance)) = cost_and_allowance(world) else { return Ok(()) };
    if world.oversees(player) {
        return Ok(());
    }
    let now = world.now();
    let recent = shared_talk(world, player)?;
    TOO_FAST.when(recent.paid_until.since(now) + cost > allowance)?;
    recent.paid_until = recent.paid_until.max(now) + cost;
    Ok(())
}

/// What one line costs, and what an account may owe. `None` if there is no limit.
fn cost_and_allowance(world: &World) -> Option<(Duration, Duration)> {
    let settings = &world.settings().ultima.social;
    let cost = Duration::from_secs(60).checked_div(settings.lines_per_minute.0)?;
    Some((cost, cost * settings.lines_at_once.0))
}

fn remember(world: &mut World, speaker: &Speaker, only_to: Option<Key>, text: &str) {
    let line = SaidLine { at: world.now(), speaker: speaker.name.clone(), only_to, text: text.to_owned() };
    let lines = &mut talk_of(world, speaker.account.clone()).lines;
    lines.push_back(line);
    // The listener with most lines loses one, so that talk to an accomplice wipes out nothing that a victim was told.
    let counts = lines.iter().counts_by(|line| &line.only_to);
    let most = counts.values().copied().max().unwrap_or_default();
    if (most > LINES_KEPT || lines.len() > LINES_KEPT_IN_ALL)
        && let Some(oldest) = lines.iter().position(|line| counts[&line.only_to] == most)
    {
        lines.remove(oldest);
    }
}

pub(super) fn recent_talk(world: &mut World, player: MobileId) -> Outcome<&mut RecentTalk> {
    let account = account(world, player)?;
    Ok(talk_of(world, account))
}

/// Where the player's allowances are kept. One person's many accounts are no louder than a few.
fn shared_talk(world: &mut World, player: MobileId) -> Outcome<&mut RecentTalk> {
    let claimant = allowances::claimant(world, &account(world, player)?).clone();
    Ok(talk_of(world, claimant))
}

fn talk_of(world: &mut World, account: Key) -> &mut RecentTalk {
    let now = world.now();
    let tables = &mut world.tables.contact;
    if now >= tables.next_sweep {
        tables.next_sweep = now + MEMORY / 60;
        tables.recent.retain(|_, recent| now.since(recent.last_active) < MEMORY);
    }
    let recent = tables.recent.entry(account).or_default();
    recent.last_active = now;
    recent
}
