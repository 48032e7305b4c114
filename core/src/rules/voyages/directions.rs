//! Telling players which realms there are, where their characters are, and how to get there.

use super::sailing::ALONE;
use crate::{
    model::{Key, MobileId},
    protocol::{FrontendKind, Message, Outcome, Report},
    rules::{
        cluster::{self, Realm},
        verb::VerbInput,
    },
    world::World,
};

crate::messages! {
    BY_UO("voyages-directions-uo") = "Log in again, and choose { $realm } from the list of servers.";
    BY_ADDRESS("voyages-directions-address") = "Connect to { $address } to go on.";
    BY_CONSOLE("voyages-directions-console") = "Open a console on that realm with --as \"{ $player }\" to go on.";
    BY_ANY_MEANS("voyages-directions-any") = "Log in to that realm to go on.";
    ELSEWHERE("voyages-elsewhere") = "{ $player } is in the realm of { $realm }. { $directions }";
    AT_SEA("voyages-at-sea") = "{ $player } is at sea, bound for the realm of { $realm }. { $directions }";
    LANDING("voyages-landing") = "{ $player } is about to land here. Try again in a moment.";
    TITLE("voyages-realms-title") = "Realms";
    REALM_COLUMN("voyages-realm-column") = "Realm";
    STATE_COLUMN("voyages-state-column") = "State";
    PLAYERS_COLUMN("voyages-players-column") = "Players";
    ADDRESS_COLUMN("voyages-address-column") = "Address";
    YOURS_COLUMN("voyages-yours-column") = "Your characters";
    HERE("voyages-state-here") = "you are here";
    UP("voyages-state-up") = "up";
    DOWN("voyages-state-down") = "down";
    UNKNOWN("voyages-state-unknown") = "unknown";
    NAME_AT_SEA("voyages-name-at-sea") = "{ $player } (at sea)";
    HOW_TO_SAIL("voyages-how-to-sail") = "Type `sail REALM` at a capital's docks, or talk to the ferryman there.";
}

/// Where the character of a record that was left behind is, or is bound for. `None` for one that is here.
pub fn realm_of(world: &World, character: MobileId) -> Option<Key> {
    let sailed_for = world.player(character).ok()?.voyager.sailed_for.as_ref()?;
    let entry = cluster::character(world, &world.mobile(character).ok()?.name);
    // The directory names this realm until the database has heard of the departure.
    let listed = entry.filter(|entry| entry.is_at_sea || Some(&entry.realm) != cluster::own_realm(world));
    Some(listed.map_or(sailed_for, |entry| &entry.realm).clone())
}

/// Refuses a character that has sailed, and says where to find it.
pub fn check_is_here(world: &World, character: MobileId, frontend: FrontendKind) -> Outcome {
    let Some(realm) = realm_of(world, character) else { return Ok(()) };
    say_where(world, &world.mobile(character)?.name, realm, frontend)
}

/// As `check_is_here`, for a character of the account that has never been in this realm: that one, or else any.
pub fn check_is_not_elsewhere(world: &World, account: &str, name: Option<&str>, frontend: FrontendKind) -> Outcome {
    for entry in cluster::characters_of(world, account) {
        let is_elsewhere = entry.is_at_sea || cluster::own_realm(world) != Some(&entry.realm);
        if is_elsewhere && name.is_none_or(|name| entry.name.eq_ignore_ascii_case(name)) {
            return say_where(world, &entry.name, entry.realm.clone(), frontend);
        }
    }
    Ok(())
}

/// Always refuses.
fn say_where(world: &World, name: &Key, realm: Key, frontend: FrontendKind) -> Outcome {
    LANDING.with("player", name).when(cluster::own_realm(world) == Some(&realm))?;
    let has_landed = cluster::character(world, name).is_some_and(|entry| entry.realm == realm && !entry.is_at_sea);
    let news = if has_landed { ELSEWHERE } else { AT_SEA };
    let directions = directions(world, name, &realm, frontend);
    Err(news.with("player", name).with("realm", realm).with("directions", directions).into())
}

pub(super) fn for_player(world: &World, player: MobileId, realm: &Key) -> Message {
    match (world.mobile(player), world.online_state(player)) {
        (Ok(me), Ok(online)) => directions(world, &me.name, realm, online.frontend),
        _ => BY_ANY_MEANS,
    }
}

fn directions(world: &World, name: &str, realm: &Key, frontend: FrontendKind) -> Message {
    let address = cluster::realm(world, realm).and_then(|realm| address(realm, frontend));
    match (frontend, address) {
        (FrontendKind::Uo, _) => BY_UO.with("realm", realm),
        (FrontendKind::Console, _) => BY_CONSOLE.with("player", name),
        (_, Some(address)) => BY_ADDRESS.with("address", address),
        (_, None) => BY_ANY_MEANS,
    }
}

fn address(realm: &Realm, frontend: FrontendKind) -> Option<&String> {
    match frontend {
        FrontendKind::Uo => realm.addresses.uo.as_ref(),
        FrontendKind::Ssh => realm.addresses.ssh.as_ref(),
        _ => realm.addresses.telnet.as_ref(),
    }
}

pub(super) fn list_realms(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    let here = cluster::own_realm(world).ok_or(ALONE)?;
    let (link, frontend) = (cluster::check_up(world), world.online_state(player)?.frontend);
    let characters = cluster::characters_of(world, &world.player(player)?.account);
    let mut rows = Vec::new();
    for realm in cluster::realms(world) {
        let state = match realm.is_up {
            _ if realm.name == *here => HERE,
            _ if link.is_err() => UNKNOWN,
            true => UP,
            false => DOWN,
        };
        let mut own = Vec::new();
        for entry in characters.iter().filter(|entry| entry.realm == realm.name) {
            own.push(if entry.is_at_sea {
                NAME_AT_SEA.with("player", &entry.name).into()
            } else {
                entry.name.to_string()
            });
        }
        let address = address(realm, frontend).cloned().unwrap_or_default();
        let players = if realm.name == *here { world.online_count() } else { realm.players as usize };
        rows.push([realm.name.to_string(), state.into(), players.to_string(), address, own.join(", ")]);
    }
    let columns = [REALM_COLUMN, STATE_COLUMN, PLAYERS_COLUMN, ADDRESS_COLUMN, YOURS_COLUMN];
    let advice = link.err().map_or(HOW_TO_SAIL, |why| why.message());
    world.show_report(player, Report::new(TITLE).table(columns, rows).paragraph(advice));
    Ok(())
}
