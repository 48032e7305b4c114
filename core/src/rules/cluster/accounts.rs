//! One account works in every realm. Each realm has a copy, so players can log in while the database is down.

use serde::{Deserialize, Serialize};

use super::{
    database::Database,
    kinds::{Record, Request},
    storage::DatabaseResult,
};
use crate::{
    model::{Account, Key},
    protocol::Outcome,
    world::World,
};

/// What opens an account. All else about it belongs to each realm.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SharedAccount {
    pub password: Option<String>,
    pub ssh_keys: Vec<String>,
}

impl SharedAccount {
    pub fn of(account: &Account) -> SharedAccount {
        SharedAccount { password: account.password.clone(), ssh_keys: account.ssh_keys.clone() }
    }
}

crate::cluster_kinds! { record SharedAccount; request ChangeAccount; }

impl Record for SharedAccount {
    const BOOK: &'static str = "accounts";
    const IS_COPIED: bool = true;

    fn changed(world: &mut World, key: &str, shared: Option<SharedAccount>) -> Outcome {
        if let Some(shared) = shared {
            let account = world.tables.accounts.get_or_default(key.into());
            account.password = shared.password;
            account.ssh_keys = shared.ssh_keys;
        }
        Ok(())
    }
}

/// The realm that asks learns the result as all others do, from its copy.
#[derive(Serialize, Deserialize)]
pub struct ChangeAccount {
    pub account: Key,
    pub change: AccountChange,
}

#[derive(Serialize, Deserialize)]
pub enum AccountChange {
    /// With a password's hash. It does nothing if the name is taken.
    Create(String),
    /// It removes the keys too, which a thief may have added.
    SetPassword(String),
    SetSshKeys(Vec<String>),
}

impl Request for ChangeAccount {
    const KIND: &'static str = "change-account";
    type Answer = ();

    fn decide(&self, database: &mut Database) -> DatabaseResult {
        let known = database.get::<SharedAccount>(&self.account)?;
        let mut shared = known.clone().unwrap_or_default();
        match &self.change {
            AccountChange::Create(_) if known.is_some() => return Ok(()),
            AccountChange::Create(hash) | AccountChange::SetPassword(hash) => {
                shared = SharedAccount { password: Some(hash.clone()), ssh_keys: Vec::new() };
            }
            AccountChange::SetSshKeys(keys) => shared.ssh_keys.clone_from(keys),
        }
        database.put(&self.account, &shared)
    }

    fn forgotten(self, _: &mut World, (): ()) -> Outcome {
        Ok(())
    }
}
