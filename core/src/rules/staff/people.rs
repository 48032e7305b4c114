//! `#power`, `#kick` and `#broadcast`.

use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::{
    model::{MobileId, Power},
    protocol::{Event, Outcome},
    rules::{
        naming,
        refusals::{OFFLINE, has_power_over},
        verb::{Topic, Verb, Words},
    },
    world::{HostRequest, World},
};

crate::messages! {
    NO_POWER("staff-no-power") = "There is no power \"{ $text }\". The powers are { $name }.";
    BEYOND_YOU("staff-beyond-you") = "You cannot grant more power than you have.";
    POWER_SET("staff-power-set") = "{ $target } now has the power of { $level }.";
    KICKED("staff-kicked") = "You put { $target } out of the world.";
    BROADCAST("staff-broadcast") = "Staff announcement: { $text }";
}

pub(super) static VERBS: &[Verb] = &[
    Topic::STAFF.verb(
        &["#power"],
        "#power [WHO] LEVEL",
        "Sets a character's power, up to your own: player, hero, demigod, high_god, archangel or implementor.",
        power,
    ),
    Topic::STAFF.verb(&["#kick"], "#kick WHO", "Ends a player's session. It takes an exact name.", kick),
    Topic::STAFF.verb(&["#broadcast"], "#broadcast TEXT", "Tells every player.", |world, _, words| {
        world.broadcast(Event::Notice(BROADCAST.with("text", words.text).into()));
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
    let level: Power =
        level.text.parse().map_err(|_| NO_POWER.with("text", level.text).with("name", Power::iter().join(", ")))?;
    let target = not_above(world, player, if who.is_empty() { "me" } else { who.text })?;
    BEYOND_YOU.when(level > world.authority(player))?;
    world.player_mut(target)?.power = level;
    let told = POWER_SET.with("target", world.definite_name(target)).with("level", level);
    world.send_to(&[player, target], Event::Notice(told.into()));
    Ok(())
}

fn kick(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let target = not_above(world, player, words.text)?;
    OFFLINE.with("to", world.definite_name(target)).unless(world.is_online(target))?;
    world.tell(player, KICKED.with("target", world.definite_name(target)));
    world.request(HostRequest::Dismiss { player: target, reason: "The staff have ended your session.".to_owned() });
    Ok(())
}
