//! How a world joins a cluster, and how it leaves.

use super::{
    accounts::SharedAccount,
    audit,
    database::{ALL, Database},
    directory, exchange,
    state::{Admission, CharacterEntry, Identity, Membership, Unstored},
    storage::{DatabaseError, DatabaseResult, Storage},
};
use crate::{
    model::{Account, Key},
    world::{GameEvent, World},
};

/// What a world brings to a cluster.
#[derive(Clone, Debug, Default)]
pub struct Holdings {
    pub accounts: Vec<(Key, SharedAccount)>,
    /// Each with its account.
    pub characters: Vec<(Key, Key)>,
}

impl Holdings {
    pub fn of(world: &World) -> Holdings {
        let mut holdings = Holdings::default();
        for (key, account) in world.tables.accounts.iter() {
            if key != Account::CONSOLE {
                holdings.accounts.push((key.clone(), SharedAccount::of(account)));
            }
            for character in account.characters.iter().filter_map(|&id| world.mobile(id).ok()) {
                holdings.characters.push((character.name.clone(), key.clone()));
            }
        }
        holdings
    }

    pub fn is_empty(&self) -> bool {
        self.accounts.is_empty() && self.characters.is_empty()
    }

    /// A line for each name that the cluster has already. An account with the same hash is the same account.
    pub fn clashes(&self, database: &mut Database) -> DatabaseResult<Vec<String>> {
        let mut clashes = Vec::new();
        for (key, own) in &self.accounts {
            if database.get::<SharedAccount>(key)?.is_some_and(|theirs| theirs.password != own.password) {
                clashes.push(format!("the account {key}"));
            }
        }
        for (name, _) in &self.characters {
            if let Some(theirs) = database.get::<CharacterEntry>(&name.to_lowercase())? {
                clashes.push(format!("the character {name}, which {} has in {}", theirs.account, theirs.realm));
            }
        }
        Ok(clashes)
    }
}

/// The first step of joining. It must be on disk before `admit`, so that a crash cannot leave the name taken.
pub fn apply_to_join(world: &mut World, realm: &str, random: u64) {
    let identity = Identity { realm: realm.into(), world: format!("{random:016x}").into(), admission: None };
    let gold_before = audit::gold_gained(world);
    world
        .tables
        .cluster
        .membership
        .insert((), Membership { identity, run: random, gold_before, ..Membership::default() });
}

/// For each start of the process.
pub fn begin_run(world: &mut World, random: u64) {
    if let Some(member) = world.tables.cluster.member_mut() {
        member.run = random;
    }
}

/// What `begin_run` was given. A replay needs it, to give its requests the same ids.
pub fn run(world: &World) -> u64 {
    world.tables.cluster.member().map_or(0, |member| member.run)
}

pub fn mark_restored(world: &mut World) {
    if let Some(member) = world.tables.cluster.member_mut() {
        member.is_restored = true;
    }
}

/// Adds a realm to the cluster with all that it holds, or knows one that is in it.
pub fn admit(storage: &mut dyn Storage, identity: &Identity, holdings: &Holdings) -> DatabaseResult<Admission> {
    let (header, rows, name) = (storage.header()?, storage.realms()?, &identity.realm);
    let admission = Admission { cluster: header.id, revision: header.revision };
    if identity.admission.as_ref().is_some_and(|own| own.cluster != admission.cluster) {
        return Err(DatabaseError(format!("the realm {name} belongs to another cluster than this database's")));
    }
    if identity.admission.is_some() || rows.iter().any(|row| row.realm.name == *name) {
        return exchange::own_row(&rows, identity).map(|_| admission);
    }
    let mut database = Database::new(storage, name);
    let clashes = holdings.clashes(&mut database)?;
    if !clashes.is_empty() {
        return Err(DatabaseError(format!("the cluster already has\n  {}", clashes.join("\n  "))));
    }
    database.storage.add_realm(name, &identity.world)?;
    for (key, account) in &holdings.accounts {
        if database.get::<SharedAccount>(key)?.is_none() {
            database.put(key, account)?;
        }
    }
    for (character, account) in &holdings.characters {
        directory::add_character(&mut database, character, account)?;
    }
    Ok(admission)
}

/// Takes the database's sender out of the cluster, and frees its characters' names. Returns those.
pub fn remove_realm(database: &mut Database) -> DatabaseResult<Vec<Key>> {
    let realm = database.sender().clone();
    let unread = database.unread_payloads(&realm)?;
    if let Some(row) = database.row(&realm)? {
        audit::note_former_realm(database, &row)?;
    }
    database.storage.remove_realm(&realm)?;
    let mut freed = Vec::new();
    for (key, character) in database.list::<CharacterEntry>("", ALL)? {
        if character.realm == realm {
            database.remove::<CharacterEntry>(&key)?;
            freed.push(character.name);
        }
    }
    for message in &unread {
        database.give_back(message)?;
    }
    Ok(freed)
}

/// Makes the world one that is alone. It keeps every account.
pub fn forget_cluster(world: &mut World) {
    let tables = &mut world.tables.cluster;
    tables.membership.remove(&());
    tables.unstored = Unstored::default();
    tables.outbox.clear();
    tables.directory.clear();
    world.report(GameEvent::ClusterLeft);
}
