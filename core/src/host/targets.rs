//! Which account or address a name stands for. A name that could mean two is refused, with a way to say each.

use ipnet::IpNet;
use itertools::Itertools;

use super::{limits::household, login::account_key};
use crate::{
    model::{Account, Key, MobileId, words},
    protocol::{Access, Outcome},
    rules::contact::Character,
    world::World,
};

crate::messages! {
    UNKNOWN("account-unknown") = "There is no account or character called \"{ $name }\".";
    AMBIGUOUS("account-ambiguous") = "That could mean more than one account. Say which: { $choices }.";
    OF_THE_CONSOLE("account-of-the-console") = "That character belongs to the server's own console.";
    OUTRANKED("account-outranked") = "That account has a character with as much power as you, or more.";
    ADDRESS_OUTRANKED("account-address-outranked") = "Someone with as much power as you, or more, plays from there.";
    NO_ADDRESS("account-no-address") = "No address is known for the account { $account }.";
    LOCAL_ADDRESS("account-local-address") =
        "The account { $account } came from this machine, as everyone behind a proxy does. Ban the account instead.";
}

#[derive(Clone, PartialEq)]
pub(super) enum Target {
    Account(Key),
    Network(IpNet),
}

/// One way to read a name.
struct Reading<'a> {
    meaning: Meaning,
    /// A spelling that has no other reading.
    spelling: String,
    /// The text after the name.
    rest: &'a str,
}

#[derive(PartialEq)]
enum Meaning {
    Account(Key),
    /// Where the account last logged in from.
    AddressOf(Key),
    Network(IpNet),
}

/// The target that the whole text names.
pub(super) fn named(world: &World, name: &str) -> Outcome<Target> {
    let name = name.trim().trim_matches('"');
    Ok(choose(world, readings(world, name, ""), name)?.0)
}

pub(super) fn account_named(world: &World, name: &str) -> Outcome<Key> {
    match named(world, name)? {
        Target::Account(key) => Ok(key),
        Target::Network(_) => Err(UNKNOWN.with("name", name).into()),
    }
}

/// The target that the text starts by naming, and the rest of the text. Quotes say where a name ends.
pub(super) fn leading<'a>(world: &World, text: &'a str) -> Outcome<(Target, &'a str)> {
    if let Some((name, rest)) = text.strip_prefix('"').and_then(|text| text.split_once('"')) {
        return Ok((named(world, name)?, rest.trim()));
    }
    let mut found = Vec::new();
    for (name, rest) in words::cuts(text) {
        found.extend(readings(world, name, rest.trim_end()));
    }
    choose(world, found, text.split(' ').next().unwrap_or_default())
}

fn readings<'a>(world: &World, text: &str, rest: &'a str) -> Vec<Reading<'a>> {
    let (kind, name) = match text.split_once(':').map(|(kind, name)| (kind.to_lowercase(), name.trim())) {
        Some((kind, name)) if ["account", "character", "address"].contains(&kind.as_str()) => (kind, name),
        _ => (String::new(), text),
    };
    let mut found = Vec::new();
    if kind == "address" {
        found = readings(world, name, rest);
        for reading in &mut found {
            if let Meaning::Account(key) = &reading.meaning {
                reading.meaning = Meaning::AddressOf(key.clone());
                reading.spelling.insert_str(0, "address:");
            }
        }
    }
    if let ("" | "address", Some(network)) = (kind.as_str(), network(name)) {
        found = vec![Reading { meaning: Meaning::Network(network), spelling: format!("address:{name}"), rest }];
    }
    if let ("" | "account", Ok(key)) = (kind.as_str(), account_key(name))
        && world.tables.accounts.contains_key(&key)
    {
        found.push(Reading { spelling: format!("account:{key}"), meaning: Meaning::Account(key), rest });
    }
    if let ("" | "character", Some(character)) = (kind.as_str(), Character::named(world, name)) {
        let spelling = format!("character:{}", character.name);
        found.push(Reading { meaning: Meaning::Account(character.account), spelling, rest });
    }
    found
}

/// Of several readings that agree, the last has the longest name.
fn choose<'a>(world: &World, readings: Vec<Reading<'a>>, typed: &str) -> Outcome<(Target, &'a str)> {
    let Some(reading) = readings.last() else { return Err(UNKNOWN.with("name", typed).into()) };
    if !readings.iter().map(|reading| &reading.meaning).all_equal() {
        let choices: Vec<_> = readings.iter().map(|reading| format!("\"{}\"", reading.spelling)).collect();
        return Err(AMBIGUOUS.with("choices", words::listed(&choices, "or")).into());
    }
    let target = match &reading.meaning {
        Meaning::Account(key) if key == Account::CONSOLE => return Err(OF_THE_CONSOLE.into()),
        Meaning::Account(key) => Target::Account(key.clone()),
        Meaning::Network(network) => Target::Network(*network),
        Meaning::AddressOf(key) => {
            let address = world.tables.accounts.get(key).and_then(|account| account.last_address);
            let address = address.ok_or_else(|| NO_ADDRESS.with("account", key))?;
            LOCAL_ADDRESS.with("account", key).when(address.is_loopback())?;
            Target::Network(household(address))
        }
    };
    Ok((target, reading.rest))
}

fn network(text: &str) -> Option<IpNet> {
    match text.parse() {
        Ok(address) => Some(household(address)),
        Err(_) => text.parse().ok().as_ref().map(IpNet::trunc),
    }
}

/// Staff act only on those who have less power, whether by their account or by their address.
pub(super) fn check_outranked_by(world: &World, staff: MobileId, target: &Target) -> Outcome {
    if world.online_state(staff)?.access == Access::Owner {
        return Ok(());
    }
    let is_peer =
        |account: &Account| account.characters.iter().any(|&id| world.authority(id) >= world.authority(staff));
    match target {
        Target::Account(key) => OUTRANKED.when(world.tables.accounts.get(key).is_some_and(is_peer)),
        Target::Network(network) => {
            let is_there = |account: &Account| account.last_address.is_some_and(|it| network.contains(&it));
            ADDRESS_OUTRANKED.when(world.tables.accounts.values().any(|account| is_there(account) && is_peer(account)))
        }
    }
}
