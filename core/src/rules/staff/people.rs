//! `#power`, `#kick` and `#broadcast`.

use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::{
    model::{MobileId, Power},
    protocol::{Event, Message, Outcome},
    rules::{
        naming,
        refusals::{OFFLINE, has_power_over},
        verb::{Topic, Verb, Words},
    },
    world::{HostRequest, World},
};

const NO_POWER: Message = Message::new("There is no power \"{}\". The powers are {}.");
const BEYOND_YOU: Message = Message::new("You cannot grant more power than you have.");

const POWER_SET: Message = Message::new("{} now has the power of {}.");

const KICKED: Message = Message::new("You put {} out of the world.");
const BROADCAST: Message = Message::new("Staff announcement: {}");

pub(super) static VERBS: &[Verb] = &[
    Topic::STAFF.verb(
        &["#power"],
        "#power [WHO] LEVEL",
        "Sets a character's power, up to your own: player, hero, demigod, high_god, archangel or implementor.",
        power,
    ),
    Topic::STAFF.verb(&["#kick"], "#kick WHO", "Ends a player's session. It takes an exact name.", kick),
    Topic::STAFF.verb(&["#broadcast"], "#broadcast TEXT", "Tells every player.", |world, _, words| {
        world.broadcast(Event::Notice(BROADCAST.with(words.text)));
        Ok(())
    }),
];

/// A character by exact name who does not outrank the one who acts.
fn not_above(world: &World, player: MobileId, name: &str) -> Outcome<MobileId> {
    let target = naming::character(world, player, name)?;
    has_power_over(world, player, target).map(|()| target)
}

fn power(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let (who, level) = words.last()?;
    let level: Power = level.text.parse().map_err(|_| NO_POWER.with(level.text).with(Power::iter().join(", ")))?;
    let target = not_above(world, player, if who.is_empty() { "me" } else { who.text })?;
    BEYOND_YOU.when(level > world.authority(player))?;
    world.player_mut(target)?.power = level;
    let told = POWER_SET.with(world.definite_name(target)).with(level);
    world.send_to(&[player, target], Event::Notice(told));
    Ok(())
}

fn kick(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let target = not_above(world, player, words.text)?;
    OFFLINE.with(world.definite_name(target)).unless(world.is_online(target))?;
    world.tell(player, KICKED.with(world.definite_name(target)));
    world.request(HostRequest::Dismiss { player: target, reason: "The staff have ended your session.".to_owned() });
    Ok(())
}
