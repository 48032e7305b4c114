//! A deleted character is kept for some days, with all that it owns, so that staff can bring it back.

use std::time::Duration;

use crate::{
    model::MobileId,
    protocol::{Failure, Message, Outcome},
    rules::{
        characters::{self, MAX_PER_ACCOUNT, STILL_PLAYING},
        naming,
        refusals::{has_power_over, not_abroad},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{StoredTimer, World},
};

crate::messages! {
    NOT_DELETED("deleted-not-deleted") = "{ $character } has not been deleted.";
    NO_ROOM("deleted-no-room") = "The account { $account } has { $most } characters. Its player must delete one first.";
    BACK("deleted-back") = "{ $character } is back on the account { $account }.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF.verb(
    &["#undelete"],
    "#undelete WHO",
    "Brings back a character that was deleted lately, with all that it had. It takes an exact name.",
    undelete,
)];

pub(super) const ERASE: StoredTimer = StoredTimer::on_mobile("erase_character", characters::delete);

pub fn delete(world: &mut World, character: MobileId) -> Outcome {
    STILL_PLAYING.when(world.is_online(character))?;
    not_abroad(world, character)?;
    let days = world.settings().server.deleted_characters_days.0;
    if days == 0 {
        return characters::delete(world, character);
    }
    let key = world.player(character)?.account.clone();
    world.set_timer(character, &ERASE, world.now() + Duration::from_hours(24) * days);
    let account = world.tables.accounts.get_or_default(key);
    account.deleted.insert(character);
    account.last_played.take_if(|last| *last == character);
    // The newest goes, so that a thief cannot push out the real characters by making and deleting others.
    match account.deleted.last() {
        Some(&newest) if account.deleted.len() > MAX_PER_ACCOUNT => characters::delete(world, newest),
        _ => Ok(()),
    }
}

pub fn bring_back(world: &mut World, character: MobileId) -> Outcome<Message> {
    let (key, name) = (world.player(character)?.account.clone(), world.mobile(character)?.name.clone());
    let account = world.tables.accounts.get_mut(&key).ok_or(Failure::Gone)?;
    NOT_DELETED.with("character", &name).unless(account.deleted.contains(&character))?;
    NO_ROOM.with("account", &key).with("most", MAX_PER_ACCOUNT).when(account.playable().count() >= MAX_PER_ACCOUNT)?;
    account.deleted.remove(&character);
    world.cancel_timer(character, &ERASE);
    Ok(BACK.with("character", name).with("account", key))
}

/// Lets an account use the name of its own deleted character again. That one gets a number: `Mara2`.
pub fn free_name(world: &mut World, account: &str, name: &str) -> Outcome {
    let Some(character) = world.character_named(name.trim()) else { return Ok(()) };
    if !world.tables.accounts.get(account).is_some_and(|account| account.deleted.contains(&character)) {
        return Ok(());
    }
    let free = characters::free_variant(world, &world.mobile(character)?.name);
    characters::rename(world, character, &free)
}

fn undelete(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    let character = naming::character(world, staff, words.text)?;
    has_power_over(world, staff, character)?;
    let done = bring_back(world, character)?;
    world.tell(staff, done);
    Ok(())
}
