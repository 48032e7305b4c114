//! Offers: whatever needs another player's consent. An offer opens no window and binds its receiver to nothing.

use std::time::Duration;

use super::{
    accounts::account,
    lines::{count_line, may_address, recent_talk},
};
use crate::{
    model::{MobileId, words},
    protocol::{Message, Outcome},
    rules::{naming, refusals::OFFLINE},
    world::{OpenOffer, World},
};

crate::messages! {
    YOURSELF("offers-yourself") = "Name another player.";
    WAITING("offers-waiting") = "{ $player } has yet to answer you.";
    TOO_SOON("offers-too-soon") = "You asked { $player } not long ago. You may ask again in { $span }.";
    pub NONE_OPEN("offers-none-open") = "Nobody waits for your answer.";
    SEVERAL("offers-several") = "{ $names } each wait for your answer. Add the name of the one that you mean.";
    DECLINED("offers-declined") = "You turn { $player } down. Type `ignore { $player }` if you want no more offers.";
}

/// An offer that has had no answer for this long is declined.
const LASTS: Duration = Duration::from_secs(120);
/// The oldest is declined to make room past this many.
const MAX_OPEN: usize = 8;
const MOST_DOUBLINGS: u32 = 5;
/// A cooldown that ended this long ago no longer lengthens the next.
const FORGIVEN_AFTER: Duration = Duration::from_secs(1800);

/// Puts an offer of some kind, such as `trade`, to a player who is online. The caller then tells them what it is, and
/// that they can `accept` or `decline`. `answer` runs once, with whether they accepted, unless the offer is withdrawn.
/// Time has passed by then, so it checks everything again.
pub fn make(
    world: &mut World,
    from: MobileId,
    to: MobileId,
    kind: &'static str,
    answer: impl FnOnce(&mut World, bool) -> Outcome + 'static,
) -> Outcome {
    let name = world.definite_name(to);
    YOURSELF.when(from == to)?;
    OFFLINE.with("player", &name).unless(world.is_connected(to))?;
    may_address(world, from, to)?;
    WAITING.with("player", &name).when(senders(world, to, Some(kind)).contains(&from))?;
    start_cooldown(world, from, to, kind)?;

    let made = world.now();
    let open = world.open_offers_mut(to)?;
    open.push(OpenOffer { from, kind, made, answer: Box::new(answer) });
    if open.len() > MAX_OPEN {
        let oldest = open.remove(0);
        decline(world, oldest);
    }
    world.after(LASTS, move |world| {
        let open = world.open_offers_mut(to)?;
        if let Some(index) = open.iter().position(|offer| (offer.from, offer.kind, offer.made) == (from, kind, made)) {
            let lapsed = open.remove(index);
            decline(world, lapsed);
        }
        Ok(())
    });
    Ok(())
}

fn start_cooldown(world: &mut World, from: MobileId, to: MobileId, kind: &'static str) -> Outcome {
    if world.oversees(from) {
        return Ok(());
    }
    let (key, now) = ((account(world, to)?, kind), world.now());
    let cooldowns = &mut recent_talk(world, from)?.cooldowns;
    cooldowns.retain(|_, cooldown| now.since(cooldown.until) < FORGIVEN_AFTER);
    let mut cooldown = cooldowns.get(&key).copied().unwrap_or_default();
    let left = cooldown.until.since(now);
    TOO_SOON.with("player", world.definite_name(to)).with("span", words::span(left)).unless(left.is_zero())?;
    count_line(world, from)?;

    let shortest = world.settings().ultima.social.offer_cooldown_seconds.duration();
    cooldown.until = now + shortest * 2u32.pow(cooldown.unaccepted_offers.min(MOST_DOUBLINGS));
    cooldown.unaccepted_offers += 1;
    recent_talk(world, from)?.cooldowns.insert(key, cooldown);
    Ok(())
}

/// Those who wait for the player's answer, oldest first, to one kind of offer or to any.
pub fn senders(world: &World, player: MobileId, kind: Option<&str>) -> Vec<MobileId> {
    let open = world.open_offers(player).iter();
    open.filter(|offer| kind.is_none_or(|kind| kind == offer.kind)).map(|offer| offer.from).collect()
}

/// Whose offer a player means by a name, or by none if only one player waits.
pub fn sender_meant(world: &World, player: MobileId, kind: Option<&str>, name: &str) -> Outcome<MobileId> {
    let mut waiting = senders(world, player, kind);
    if !name.is_empty() {
        let named = naming::character(world, player, name)?;
        waiting.retain(|&from| from == named);
    }
    waiting.sort_unstable();
    waiting.dedup();
    match waiting[..] {
        [] => Err(NONE_OPEN.into()),
        [only] => Ok(only),
        _ => {
            let names: Vec<_> = waiting.iter().map(|&from| world.definite_name(from)).collect();
            Err(SEVERAL.with("names", words::listed(&names, "and")).into())
        }
    }
}

/// Accepts or declines the newest offer that fits. The name may be empty.
pub fn answer(world: &mut World, player: MobileId, kind: Option<&str>, name: &str, accepts: bool) -> Outcome {
    let from = sender_meant(world, player, kind, name)?;
    let offer = take(world, from, player, kind).ok_or(NONE_OPEN)?;
    if accepts {
        end_cooldown(world, from, player, offer.kind)?;
        return (offer.answer)(world, true);
    }
    world.tell(player, DECLINED.with("player", world.definite_name(from)));
    decline(world, offer);
    Ok(())
}

/// Closes an offer without running its answer.
pub fn withdraw(world: &mut World, from: MobileId, to: MobileId, kind: &str) {
    take(world, from, to, Some(kind));
}

/// Closes an offer that its receiver has taken up in some way of the caller's own.
pub fn take_up(world: &mut World, from: MobileId, to: MobileId, kind: &'static str) -> Outcome {
    withdraw(world, from, to, kind);
    end_cooldown(world, from, to, kind)
}

/// An `answer` for an offer whose sender need only be told if it comes to nothing.
pub fn or_tell(
    sender: MobileId,
    if_declined: Message,
    if_accepted: impl FnOnce(&mut World) -> Outcome + 'static,
) -> impl FnOnce(&mut World, bool) -> Outcome + 'static {
    move |world: &mut World, accepted: bool| {
        if accepted {
            return if_accepted(world);
        }
        world.tell(sender, if_declined);
        Ok(())
    }
}

pub(super) fn decline_where(world: &mut World, player: MobileId, is_unwanted: impl Fn(&World, MobileId) -> bool) {
    for from in senders(world, player, None) {
        if is_unwanted(world, from)
            && let Some(offer) = take(world, from, player, None)
        {
            decline(world, offer);
        }
    }
}

fn take(world: &mut World, from: MobileId, to: MobileId, kind: Option<&str>) -> Option<OpenOffer> {
    let open = world.open_offers_mut(to).ok()?;
    let index = open.iter().rposition(|offer| offer.from == from && kind.is_none_or(|kind| kind == offer.kind))?;
    Some(open.remove(index))
}

fn decline(world: &mut World, offer: OpenOffer) {
    let outcome = (offer.answer)(world, false);
    world.expect_success("the end of an offer", outcome);
}

fn end_cooldown(world: &mut World, from: MobileId, to: MobileId, kind: &'static str) -> Outcome {
    let key = (account(world, to)?, kind);
    recent_talk(world, from)?.cooldowns.remove(&key);
    Ok(())
}
