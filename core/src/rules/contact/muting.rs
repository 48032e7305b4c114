//! `#mute` and `#unmute`. A muted account can still give orders and call the staff.

use std::time::Duration;

use super::accounts::{account, account_of, addressee};
use crate::{
    model::{MobileId, words},
    protocol::Outcome,
    rules::{
        naming,
        refusals::has_power_over,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    STILL_MUTED("mute-still-muted") = "You are muted for another { $span }, and no other player hears you.";
    YOU_ARE_MUTED("mute-you-are-muted") =
        "The staff have muted you for { $span }. Your followers still obey you, and `page` still reaches the staff.";
    MUTED("mute-muted") = "The account of { $player } is muted for { $span }.";
    YOU_ARE_UNMUTED("mute-you-are-unmuted") = "You are no longer muted.";
    UNMUTED("mute-unmuted") = "The account of { $player } is no longer muted.";
    NOT_MUTED("mute-not-muted") = "{ $player } is not muted.";
}

const LONGEST: Duration = Duration::from_secs(365 * 86_400);

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::STAFF.verb(
        &["#mute"],
        "#mute WHO SPAN",
        "Stops all that an account says, sends or offers, for a span such as 30m or 2d. It takes an exact name.",
        mute,
    ),
    HelpTopic::STAFF.verb(&["#unmute"], "#unmute WHO", "Lifts a mute.", unmute),
];

fn time_left(world: &World, speaker: MobileId) -> Duration {
    let until = account_of(world, speaker).and_then(|account| world.tables.contact.muted_until.get(account));
    until.map_or(Duration::ZERO, |until| until.since(world.now()))
}

/// The speaker may be a follower or a servant.
pub fn is_muted(world: &World, speaker: MobileId) -> bool {
    !time_left(world, speaker).is_zero()
}

pub fn may_speak(world: &World, player: MobileId) -> Outcome {
    let left = time_left(world, player);
    if left.is_zero() { Ok(()) } else { Err(STILL_MUTED.with("span", words::span(left)).into()) }
}

fn mute(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let (target, rest) = addressee(world, staff, words)?;
    words.misused().when(rest.is_empty())?;
    let (span, account) = (rest.span(LONGEST)?, account(world, target)?);
    has_power_over(world, staff, target)?;
    let until = world.now() + span;
    world.tables.contact.muted_until.insert(account, until);
    world.tell(staff, MUTED.with("player", world.definite_name(target)).with("span", words::span(span)));
    world.tell_or_keep(target, YOU_ARE_MUTED.with("span", words::span(span)));
    Ok(())
}

fn unmute(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let target = naming::character(world, staff, words.text)?;
    let (name, account) = (world.definite_name(target), account(world, target)?);
    has_power_over(world, staff, target)?;
    NOT_MUTED.with("player", &name).unless(is_muted(world, target))?;
    world.tables.contact.muted_until.remove(&account);
    world.tell(staff, UNMUTED.with("player", name));
    world.tell_or_keep(target, YOU_ARE_UNMUTED);
    Ok(())
}
