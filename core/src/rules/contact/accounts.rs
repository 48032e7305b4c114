//! The account behind a mobile, and the character that a line names, in this realm or another.

use super::state::Speaker;
use crate::{
    model::{Key, MobileId, words},
    protocol::{Failure, Outcome},
    rules::{cluster, naming, verb::VerbInput},
    world::World,
};

crate::messages! {
    IS_STAFF("contact-is-staff") = "{ $name } is one of the staff.";
    TWO_READINGS("contact-two-readings") =
        "That could be meant for { $short } or for { $long }. Put the name that you mean in quotes.";
}

/// Says so if the speaker is one of the staff, which no player can make the game say.
pub fn vouch_for(world: &mut World, speaker: &Speaker, listener: MobileId) {
    if speaker.is_staff {
        world.tell(listener, IS_STAFF.with("name", &speaker.name));
    }
}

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

pub fn speaker(world: &World, player: MobileId) -> Outcome<Speaker> {
    let Character { name, account, .. } = Character::of(world, player)?;
    Ok(Speaker { name, account, is_staff: world.authority(player).is_staff() })
}

/// A player's character in any realm, online or not.
#[derive(Clone)]
pub struct Character {
    pub name: Key,
    pub account: Key,
    /// `None` while another realm holds it.
    pub here: Option<MobileId>,
}

impl Character {
    pub fn of(world: &World, player: MobileId) -> Outcome<Character> {
        let (name, account) = (world.mobile(player)?.name.clone(), account(world, player)?);
        Ok(Character { name, account, here: Some(player).filter(|&id| !world.is_abroad(id)) })
    }

    /// By exact name, in any case.
    pub fn named(world: &World, name: &str) -> Option<Character> {
        if let Some(player) = world.character_named(name) {
            return Character::of(world, player).ok();
        }
        let entry = cluster::character(world, name)?;
        Some(Character { name: entry.name.clone(), account: entry.account.clone(), here: None })
    }

    /// As `naming::character`.
    pub fn meant(world: &World, player: MobileId, name: &str) -> Outcome<Character> {
        match naming::character(world, player, name) {
            Ok(found) => Character::of(world, found),
            Err(missing) => Character::named(world, name.trim_matches('"')).ok_or(missing),
        }
    }
}

/// The character that the words start with, and the rest, which may be empty. A name may have several words. Where
/// two fit it needs quotes, or a character called `Mara the` would be sent what was meant for Mara.
pub fn addressee<'a>(world: &World, player: MobileId, words: VerbInput<'a>) -> Outcome<(Character, VerbInput<'a>)> {
    if let Some((name, rest)) = words.text.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
        return Ok((Character::meant(world, player, name)?, VerbInput { text: rest.trim_start(), ..words }));
    }
    let cuts = words::cuts(words.text).into_iter();
    let mut readings = cuts.filter_map(|(name, rest)| Some((Character::named(world, name)?, rest)));
    if let Some((character, rest)) = readings.next() {
        if let Some((longer, _)) = readings.next() {
            return Err(TWO_READINGS.with("short", &character.name).with("long", &longer.name).into());
        }
        return Ok((character, VerbInput { text: rest, ..words }));
    }
    let (name, rest) = words.first()?;
    Ok((Character::meant(world, player, name.text)?, rest))
}
