//! `ignore` and `unignore`. One account ignores another, whichever characters they play.

use super::{
    accounts::{account, account_of},
    offers,
    state::IgnoredAccount,
};
use crate::{
    model::{MobileId, words},
    protocol::Outcome,
    rules::{
        naming,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NOBODY("ignore-nobody") = "You ignore nobody. `ignore NAME` stops all that a player says, sends or offers.";
    LIST("ignore-list") = "You ignore { $names }.";
    YOURSELF("ignore-yourself") = "You cannot ignore your own characters.";
    STAFF("ignore-staff") = "You cannot ignore the staff.";
    FULL("ignore-full") = "You can ignore { $most } players at most. Type `unignore NAME` to make room.";
    ADDED("ignore-added") = "You now ignore { $name }, and every other character of theirs.";
    REMOVED("ignore-removed") = "You no longer ignore { $name }.";
    NOT_IGNORED("ignore-not-ignored") = "{ $name } is not on your list. Type `ignore` to see it.";
}

const MAX_IGNORED: usize = 200;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::SPEAK.verb(
        &["ignore"],
        "ignore [NAME]",
        "Stops all that a player says, sends or offers from reaching you. Alone, it lists whom you ignore.",
        ignore,
    ),
    HelpTopic::SPEAK.verb(&["unignore"], "unignore NAME", "Lets a player reach you again.", unignore),
];

pub(super) fn build_index(world: &mut World) {
    let tables = &mut world.tables.contact;
    for (listener, list) in tables.ignore_lists.iter() {
        for ignored in list {
            tables.ignored_by.entry(ignored.account.clone()).or_default().insert(listener.clone());
        }
    }
}

/// The speaker may be a follower or a servant. Staff are never ignored.
pub fn ignores(world: &World, listener: MobileId, speaker: MobileId) -> bool {
    let (Some(listening), Some(speaking)) = (account_of(world, listener), account_of(world, speaker)) else {
        return false;
    };
    let is_listed = world.tables.contact.ignored_by.get(speaking).is_some_and(|all| all.contains(listening));
    is_listed && !world.authority(speaker).is_staff()
}

pub fn is_ignored_by_anyone(world: &World, speaker: MobileId) -> bool {
    account_of(world, speaker).is_some_and(|account| world.tables.contact.ignored_by.contains_key(account))
}

/// Those of the audience who do not ignore the speaker.
pub fn listeners(world: &World, speaker: MobileId, mut audience: Vec<MobileId>) -> Vec<MobileId> {
    if is_ignored_by_anyone(world, speaker) {
        audience.retain(|&listener| !ignores(world, listener, speaker));
    }
    audience
}

fn ignore(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let own = account(world, player)?;
    let mut list = world.tables.contact.ignore_lists.get(&own).cloned().unwrap_or_default();
    if words.is_empty() {
        let names: Vec<_> = list.iter().map(|ignored| ignored.name.to_string()).collect();
        world.tell(player, if names.is_empty() { NOBODY } else { LIST.with("names", words::listed(&names, "and")) });
        return Ok(());
    }
    let other = world.mobile(naming::character(world, player, words.text)?)?;
    let ignored = IgnoredAccount { account: account(world, other.id)?, name: other.name.clone() };
    YOURSELF.when(ignored.account == own)?;
    STAFF.when(other.power().is_staff())?;
    // Each name is listed by itself, so that the list does not tell which characters share an account.
    list.retain(|listed| *listed != ignored);
    FULL.with("most", MAX_IGNORED).when(list.len() >= MAX_IGNORED)?;

    world.tell(player, ADDED.with("name", &ignored.name));
    world.tables.contact.ignored_by.entry(ignored.account.clone()).or_default().insert(own.clone());
    list.push(ignored);
    world.tables.contact.ignore_lists.insert(own, list);
    offers::decline_where(world, player, |world, from| ignores(world, player, from));
    Ok(())
}

fn unignore(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let own = account(world, player)?;
    let tables = &mut world.tables.contact;
    let mut list = tables.ignore_lists.get(&own).cloned().unwrap_or_default();
    let index = list.iter().position(|listed| words.is(&listed.name));
    let ignored = list.remove(index.ok_or_else(|| NOT_IGNORED.with("name", words.text))?);

    let is_still_listed = list.iter().any(|listed| listed.account == ignored.account);
    if !is_still_listed && let Some(ignorers) = tables.ignored_by.get_mut(&ignored.account) {
        ignorers.remove(&own);
        if ignorers.is_empty() {
            tables.ignored_by.remove(&ignored.account);
        }
    }
    if list.is_empty() {
        tables.ignore_lists.remove(&own);
    } else {
        tables.ignore_lists.insert(own, list);
    }
    world.tell(player, REMOVED.with("name", ignored.name));
    Ok(())
}
