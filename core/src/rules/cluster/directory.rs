//! Which realm holds each character of the cluster.

use serde::{Deserialize, Serialize};

use super::{
    database::Database,
    kinds::Record,
    state::{CharacterEntry, Unstored},
    storage::DatabaseResult,
};
use crate::{
    model::{Key, words},
    protocol::Outcome,
    world::{GameEvent, World},
};

crate::cluster_kinds! { record CharacterEntry; }

impl Record for CharacterEntry {
    const BOOK: &'static str = "characters";
    const IS_COPIED: bool = true;

    fn changed(world: &mut World, key: &str, entry: Option<CharacterEntry>) -> Outcome {
        let (tables, key) = (&mut world.tables.cluster, Key::from(key));
        if let Some(old) = tables.directory.remove(&key) {
            tables.unstored.by_likeness.remove(&(words::likeness(&old.name), key.clone()));
            tables.unstored.by_account.remove(&(old.account, key.clone()));
        }
        if let Some(entry) = entry {
            index(&mut tables.unstored, &key, &entry);
            tables.directory.insert(key.clone(), entry);
        }
        world.report(GameEvent::DirectoryChanged(key));
        Ok(())
    }
}

fn index(unstored: &mut Unstored, key: &Key, entry: &CharacterEntry) {
    unstored.by_account.insert((entry.account.clone(), key.clone()));
    unstored.by_likeness.insert((words::likeness(&entry.name), key.clone()));
}

pub(super) fn build_indexes(world: &mut World) {
    let tables = &mut world.tables.cluster;
    for (key, entry) in tables.directory.iter() {
        index(&mut tables.unstored, key, entry);
    }
}

/// From this realm's copy, in any letter case.
pub fn character<'a>(world: &'a World, name: &str) -> Option<&'a CharacterEntry> {
    world.tables.cluster.directory.get(name.trim().to_lowercase().as_str())
}

pub fn characters_of<'a>(world: &'a World, account: &str) -> Vec<&'a CharacterEntry> {
    let tables = &world.tables.cluster;
    let keys = tables.unstored.by_account.range((Key::from(account), Key::default())..);
    keys.take_while(|(own, _)| own == account).filter_map(|(_, key)| tables.directory.get(key)).collect()
}

/// Those whose names a reader could take for this one.
pub fn characters_like<'a>(world: &'a World, name: &str) -> Vec<&'a CharacterEntry> {
    let (tables, look) = (&world.tables.cluster, words::likeness(name));
    let keys = tables.unstored.by_likeness.range((look.clone(), Key::default())..);
    let alike = keys.take_while(|(own, _)| *own == look).filter_map(|(_, key)| tables.directory.get(key));
    alike.filter(|entry| words::could_pass_for(name, &entry.name)).collect()
}

#[derive(Default, Serialize, Deserialize)]
struct LastSerial(u64);

impl Record for LastSerial {
    const BOOK: &'static str = "character-serial";
    const IS_COPIED: bool = false;
}

/// Enters a character in the realm that asks. The name must be free.
pub fn add_character(database: &mut Database, name: &str, account: &str) -> DatabaseResult<CharacterEntry> {
    let serial = database.get::<LastSerial>("")?.unwrap_or_default().0 + 1;
    database.put("", &LastSerial(serial))?;
    let entry = CharacterEntry {
        name: name.into(),
        serial,
        account: account.into(),
        realm: database.sender().clone(),
        is_at_sea: false,
        voyages: 0,
    };
    database.put(&name.to_lowercase(), &entry)?;
    Ok(entry)
}
