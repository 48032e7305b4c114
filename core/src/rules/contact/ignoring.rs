//! `ignore` and `unignore`. One account ignores another, whichever characters they play.

use super::{
    accounts::{Character, account, account_of},
    offers, restrictions,
    state::{IgnoredAccount, Restriction, Speaker},
};
use crate::{
    model::{Key, MobileId, words},
    protocol::Outcome,
    rules::verb::{HelpTopic, Verb, VerbInput},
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
    world.tables.contact.ignores(listening, speaking) && !world.authority(speaker).is_staff()
}

/// As `ignores`, for a speaker who may be in another realm.
pub fn ignores_speaker(world: &World, listener: MobileId, speaker: &Speaker) -> bool {
    !speaker.is_staff
        && account_of(world, listener).is_some_and(|own| world.tables.contact.ignores(own, &speaker.account))
}

pub fn is_ignored_by_anyone(world: &World, speaker: MobileId) -> bool {
    account_of(world, speaker).is_some_and(|account| world.tables.contact.is_ignored_by_anyone(account))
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
    let list = world.tables.contact.ignore_lists.get(&own).map_or(&[][..], Vec::as_slice);
    if words.is_empty() {
        let names: Vec<_> = list.iter().map(|ignored| ignored.name.to_string()).collect();
        world.tell(player, if names.is_empty() { NOBODY } else { LIST.with("names", words::listed(&names, "and")) });
        return Ok(());
    }
    let other = Character::meant(world, player, words.text)?;
    let ignored = IgnoredAccount { account: other.account, name: other.name };
    YOURSELF.when(ignored.account == own)?;
    STAFF.when(other.here.is_some_and(|id| world.mobile(id).is_ok_and(|it| it.power().is_staff())))?;
    FULL.with("most", MAX_IGNORED).when(list.len() >= MAX_IGNORED && !list.contains(&ignored))?;

    world.tell(player, ADDED.with("name", &ignored.name));
    change_list(world, own, ignored, true);
    offers::decline_where(world, player, |world, from| ignores(world, player, from));
    Ok(())
}

fn unignore(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let own = account(world, player)?;
    let mut list = world.tables.contact.ignore_lists.get(&own).into_iter().flatten();
    let ignored = list.find(|listed| words.is(&listed.name)).cloned();
    let ignored = ignored.ok_or_else(|| NOT_IGNORED.with("name", words.text))?;
    world.tell(player, REMOVED.with("name", &ignored.name));
    change_list(world, own, ignored, false);
    Ok(())
}

fn change_list(world: &mut World, listener: Key, ignored: IgnoredAccount, is_ignored: bool) {
    world.tables.contact.set_ignored(&listener, ignored.clone(), is_ignored);
    restrictions::share(world, Restriction::Ignore { listener, ignored });
}
