//! `#power`, `#kick`, `#bring`, `#separate` and `#broadcast`.

use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::{
    model::{MobileId, Power},
    protocol::{Event, Outcome},
    rules::{
        allowances, movement, naming,
        refusals::{OFFLINE, has_power_over},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{HostRequest, TravelMethod, World},
};

crate::messages! {
    NO_POWER("staff-unknown-power") = "There is no power \"{ $name }\". The powers are { $powers }.";
    BEYOND_YOU("staff-power-beyond-yours") = "You cannot grant more power than you have.";
    POWER_SET("staff-power-set") = "{ $player } now has the power of { $power }.";
    KICKED("staff-kicked") = "You put { $player } out of the world.";
    BROADCAST("staff-broadcast") = "Staff announcement: { $announcement }";
    BROUGHT("staff-brought") = "You bring { $player } here, from { $place }.";
    YOU_ARE_BROUGHT("staff-you-are-brought") = "{ $staff } of the staff has brought you here.";
    SEPARATED("staff-separated") = "The account of { $player } now has a share of its own.";
    SEPARATE_ALREADY("staff-separate-already") = "The account of { $player } draws on no other's share.";
    YOU_ARE_KICKED("staff-you-are-kicked") = "The staff have ended your session.";
}

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::STAFF.verb(
        &["#power"],
        "#power [WHO] LEVEL",
        "Sets a character's power, up to your own: player, hero, demigod, high_god, archangel or implementor.",
        power,
    ),
    HelpTopic::STAFF.verb(&["#kick"], "#kick WHO", "Ends a player's session. It takes an exact name.", kick),
    HelpTopic::STAFF.verb(&["#bring"], "#bring WHO", "Fetches a player to your side. It takes an exact name.", bring),
    HelpTopic::STAFF.verb(
        &["#separate"],
        "#separate WHO",
        "Gives an account a share of leases, budgets and the like, apart from others that were made from its address.",
        separate,
    ),
    HelpTopic::STAFF.verb(&["#broadcast"], "#broadcast TEXT", "Tells every player.", |world, _, words| {
        world.broadcast(Event::Notice(BROADCAST.with("announcement", words.text).into()));
        Ok(())
    }),
];

/// A character by exact name who does not outrank the one who acts.
fn not_above(world: &World, player: MobileId, name: &str) -> Outcome<MobileId> {
    let target = naming::character(world, player, name)?;
    has_power_over(world, player, target)?;
    Ok(target)
}

fn power(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (who, level) = words.last()?;
    let level: Power =
        level.text.parse().map_err(|_| NO_POWER.with("name", level.text).with("powers", Power::iter().join(", ")))?;
    let target = not_above(world, player, if who.is_empty() { "me" } else { who.text })?;
    BEYOND_YOU.when(level > world.authority(player))?;
    world.player_mut(target)?.power = level;
    let told = POWER_SET.with("player", world.definite_name(target)).with("power", level);
    world.send_to(&[player, target], Event::Notice(told.into()));
    Ok(())
}

fn kick(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let target = not_above(world, player, words.text)?;
    OFFLINE.with("player", world.definite_name(target)).unless(world.is_online(target))?;
    world.tell(player, KICKED.with("player", world.definite_name(target)));
    world.request(HostRequest::Dismiss { player: target, reason: YOU_ARE_KICKED.into() });
    Ok(())
}

fn separate(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let target = not_above(world, player, words.text)?;
    let (account, name) = (world.player(target)?.account.clone(), world.definite_name(target));
    SEPARATE_ALREADY.with("player", &name).unless(allowances::set_apart(world, &account))?;
    world.tell(player, SEPARATED.with("player", name));
    Ok(())
}

fn bring(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let target = not_above(world, player, words.text)?;
    OFFLINE.with("player", world.definite_name(target)).unless(world.is_online(target))?;
    let (here, there) = (world.position_of(player)?, world.position_of(target)?);
    let spot = movement::spot_beside(world, here).unwrap_or(here);
    movement::travel(world, target, spot, TravelMethod::Alone)?;
    world.tell(player, BROUGHT.with("player", world.definite_name(target)).with("place", there));
    world.tell(target, YOU_ARE_BROUGHT.with("staff", world.definite_name(player)));
    Ok(())
}
