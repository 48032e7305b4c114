//! `#mute` and `#unmute`. A muted account can still give orders and call the staff.

use std::time::Duration;

use super::{
    accounts::{Character, account_of, addressee},
    forwarding, restrictions,
    state::Restriction,
};
use crate::{
    model::{Key, MobileId, words},
    protocol::Outcome,
    rules::{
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
    account_of(world, speaker).map_or(Duration::ZERO, |account| account_time_left(world, account))
}

fn account_time_left(world: &World, account: &Key) -> Duration {
    world.tables.contact.mute_left(account, world.now(), world.wall_clock())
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
    let span = rest.span(LONGEST)?;
    check_power(world, staff, &target)?;
    let until = world.now() + span;
    world.tables.contact.muted_until.insert(target.account.clone(), until);
    restrictions::share(world, Restriction::Mute(target.account.clone()));
    world.tell(staff, MUTED.with("player", &target.name).with("span", words::span(span)));
    forwarding::send_news(world, &target, YOU_ARE_MUTED.with("span", words::span(span)))
}

fn unmute(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let target = Character::meant(world, staff, words.text)?;
    check_power(world, staff, &target)?;
    NOT_MUTED.with("player", &target.name).when(account_time_left(world, &target.account).is_zero())?;
    world.tables.contact.lift_mute(&target.account);
    restrictions::share(world, Restriction::Mute(target.account.clone()));
    world.tell(staff, UNMUTED.with("player", &target.name));
    forwarding::send_news(world, &target, YOU_ARE_UNMUTED)
}

/// Power belongs to one realm, so a character that has never been in this one has none here.
fn check_power(world: &World, staff: MobileId, target: &Character) -> Outcome {
    has_power_over(world, staff, world.character_named(&target.name).unwrap_or(staff))
}
