//! A character's name is unique in the whole cluster.
//!
//! A new name is checked against this realm's copy of the directory, and then claimed. Should another realm have
//! claimed it in that moment, the later character gets a number: `Mara2`.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Key, MobileId},
    protocol::Outcome,
    rules::cluster::{self, CharacterEntry, Database, DatabaseResult, Request},
    world::World,
};

crate::messages! {
    RENAMED("characters-renamed") = "Someone in another realm took the name { $wanted } first, so you are { $name }.";
}

/// Of a character's name, leaving room for a number.
const STEM_LETTERS: usize = 12;

/// `Mara2`, `Mara3` and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    let stem: String = name.chars().take(STEM_LETTERS).collect();
    (2u32..).map(move |number| format!("{stem}{number}"))
}

/// Whether a character that is not in this world has the name.
pub fn is_taken_abroad(world: &World, name: &str) -> bool {
    cluster::character(world, name).is_some_and(|entry| is_abroad(world, entry))
}

pub(super) fn is_abroad(world: &World, entry: &CharacterEntry) -> bool {
    entry.is_at_sea || cluster::own_realm(world) != Some(&entry.realm)
}

/// The account's characters that have never been in this world.
pub(super) fn count_unseen(world: &World, account: &str) -> usize {
    let entries = cluster::characters_of(world, account).into_iter();
    entries.filter(|entry| is_abroad(world, entry) && world.character_named(&entry.name).is_none()).count()
}

/// For a new character, or one that had another name.
pub(super) fn claim(world: &mut World, character: MobileId, former: Option<Key>) -> Outcome {
    if !cluster::is_member(world) {
        return Ok(());
    }
    let (name, account) = (world.mobile(character)?.name.clone(), world.player(character)?.account.clone());
    cluster::send(world, &ClaimName { character, name, account, former })
}

pub(super) fn release(world: &mut World, character: MobileId) -> Outcome {
    if !cluster::is_member(world) {
        return Ok(());
    }
    let (name, account) = (world.mobile(character)?.name.clone(), world.player(character)?.account.clone());
    cluster::send(world, &ReleaseName { name, account })
}

crate::cluster_kinds! { request ClaimName; request ReleaseName; request AbandonName; }

#[derive(Serialize, Deserialize)]
struct ClaimName {
    character: MobileId,
    name: Key,
    account: Key,
    former: Option<Key>,
}

impl Request for ClaimName {
    const KIND: &'static str = "claim-name";
    type Answer = CharacterEntry;

    fn decide(&self, database: &mut Database) -> DatabaseResult<CharacterEntry> {
        let former = match &self.former {
            Some(former) => own_entry(database, former, &self.account)?,
            None => None,
        };
        let (mut name, mut others) = (self.name.to_string(), numbered(&self.name));
        while database.get::<CharacterEntry>(&name.to_lowercase())?.is_some() {
            name = others.next().unwrap_or_default();
        }
        let Some(former) = former else { return cluster::add_character(database, &name, &self.account) };
        let entry = CharacterEntry { name: name.as_str().into(), ..former.clone() };
        // In this order, so that no realm's copy is ever without the character.
        database.put(&name.to_lowercase(), &entry)?;
        database.remove::<CharacterEntry>(&former.name.to_lowercase())?;
        Ok(entry)
    }

    fn answered(self, world: &mut World, entry: CharacterEntry) -> Outcome {
        if entry.name == self.name {
            return Ok(());
        }
        if world.character_named(&self.name) != Some(self.character) {
            return cluster::send(world, &AbandonName(entry));
        }
        // A character that was made here meanwhile has the number, so this one asks again.
        if world.character_named(&entry.name).is_some() {
            let free = super::free_variant(world, &self.name);
            world.rename_character(self.character, &free)?;
            world.tell_or_keep(self.character, RENAMED.with("wanted", &self.name).with("name", &free));
            return claim(world, self.character, Some(entry.name));
        }
        world.rename_character(self.character, &entry.name)?;
        world.tell_or_keep(self.character, RENAMED.with("wanted", &self.name).with("name", &entry.name));
        Ok(())
    }

    fn forgotten(self, world: &mut World, entry: CharacterEntry) -> Outcome {
        match self.former.and_then(|former| own_character(world, &former, &self.account)) {
            Some(character) => world.rename_character(character, &entry.name),
            None => cluster::send(world, &AbandonName(entry)),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct ReleaseName {
    name: Key,
    account: Key,
}

impl Request for ReleaseName {
    const KIND: &'static str = "release-name";
    /// Whether it was this realm's to release.
    type Answer = bool;

    fn decide(&self, database: &mut Database) -> DatabaseResult<bool> {
        let is_own = own_entry(database, &self.name, &self.account)?.is_some();
        if is_own {
            database.remove::<CharacterEntry>(&self.name.to_lowercase())?;
        }
        Ok(is_own)
    }

    /// The name may be another's by now, so the character cannot come back with the backup.
    fn forgotten(self, world: &mut World, was_released: bool) -> Outcome {
        match own_character(world, &self.name, &self.account) {
            Some(character) if was_released => super::erase(world, character),
            _ => Ok(()),
        }
    }
}

/// Frees the name of a character that no world has: one that was made after its realm's backup, and never sailed.
#[derive(Serialize, Deserialize)]
struct AbandonName(CharacterEntry);

impl Request for AbandonName {
    const KIND: &'static str = "abandon-name";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        let key = self.0.name.to_lowercase();
        if self.0.voyages == 0 && database.get::<CharacterEntry>(&key)?.as_ref() == Some(&self.0) {
            database.remove::<CharacterEntry>(&key)?;
        }
        Ok(())
    }

    fn forgotten(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }
}

/// If it is of that account, and in the realm that asks.
fn own_entry(database: &mut Database, name: &str, account: &str) -> DatabaseResult<Option<CharacterEntry>> {
    let entry = database.get::<CharacterEntry>(&name.to_lowercase())?;
    Ok(entry.filter(|entry| entry.realm == *database.sender() && entry.account == account && !entry.is_at_sea))
}

fn own_character(world: &World, name: &str, account: &str) -> Option<MobileId> {
    world.character_named(name).filter(|&id| world.player(id).is_ok_and(|player| player.account == account))
}
