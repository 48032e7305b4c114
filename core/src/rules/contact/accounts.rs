//! The account behind a mobile, and the character that a line names.

use crate::{
    model::{Key, MobileId, words},
    protocol::{Failure, Outcome},
    rules::{naming, verb::VerbInput},
    world::World,
};

/// The account that answers for a player, a follower or a servant. Anyone else has none.
pub fn account_of(world: &World, mobile: MobileId) -> Option<&Key> {
    let mobile = world.mobile(mobile).ok()?;
    let employer = mobile.servant.as_ref().and_then(|servant| servant.employer());
    let principal = mobile.owner().or(employer).unwrap_or(mobile.id);
    Some(&world.mobile(principal).ok()?.player.as_ref()?.account)
}

pub(super) fn account(world: &World, player: MobileId) -> Outcome<Key> {
    account_of(world, player).cloned().ok_or(Failure::Gone)
}

/// The character that the words start with, online or not, and the rest, which may be empty. A name may have several
/// words, so the longest one that a character has is meant.
pub fn addressee<'a>(world: &World, player: MobileId, words: VerbInput<'a>) -> Outcome<(MobileId, VerbInput<'a>)> {
    for (name, rest) in words::cuts(words.text).into_iter().rev() {
        if let Some(character) = world.character_named(name) {
            return Ok((character, VerbInput { text: rest, ..words }));
        }
    }
    let (name, rest) = words.first()?;
    Ok((naming::character(world, player, name.text)?, rest))
}
