//! The characters of an account.

use super::{Hub, login::account_key};
use crate::{
    model::{Account, Key, MobileId},
    protocol::{Failure, FrontendKind, NewCharacter, Outcome},
    rules::{characters, staff::deleted, voyages},
};

const CONSOLE_NAME: &str = "Wanderer";

impl Hub {
    pub(super) fn account(&self, key: &str) -> Option<Account> {
        self.world().tables.accounts.get(key).cloned()
    }

    /// It refuses a name that no account can have.
    pub fn has_account(&self, name: &str) -> Outcome<bool> {
        Ok(self.world().tables.accounts.get(&account_key(name)?).is_some())
    }

    /// With their names, oldest first.
    pub fn characters(&self, account: &str) -> Vec<(MobileId, Key)> {
        let account = self.account(account).unwrap_or_default();
        account.playable().filter_map(|id| Some((id, self.world().mobile(id).ok()?.name.clone()))).collect()
    }

    /// The realm that a character of this one has sailed to.
    pub fn realm_abroad(&self, character: MobileId) -> Option<Key> {
        voyages::realm_of(&self.world(), character)
    }

    pub fn last_played(&self, account: &str) -> Option<MobileId> {
        self.account(account).and_then(|account| account.last_played.or(account.playable().next()))
    }

    /// Lets a frontend refuse a name before it makes an account for it.
    pub fn check_character_name(&self, name: &str) -> Outcome<String> {
        characters::check_name(&self.world(), name)
    }

    pub fn create_character(&self, account: &str, choice: &NewCharacter) -> Outcome<MobileId> {
        self.change(|world| {
            deleted::free_name(world, account, &choice.name)?;
            characters::create(world, account, choice)
        })
    }

    /// Staff can bring it back for some days.
    pub fn delete_character(&self, account: &str, character: MobileId) -> Outcome {
        self.change(|world| {
            Failure::Gone.unless(world.player(character)?.account == account)?;
            deleted::delete(world, character)
        })
    }

    /// The console's character of that name, made if it is new. With no name: the one last played that is not in the
    /// world now, or else a new one.
    pub fn console_character(&self, name: Option<&str>) -> Outcome<MobileId> {
        self.change(|world| _ = world.tables.accounts.get_or_default(Account::CONSOLE.into()));
        let own = self.characters(Account::CONSOLE);
        let name = match name {
            Some(name) => {
                if let Some(&(id, _)) = own.iter().find(|(_, own)| own.eq_ignore_ascii_case(name.trim())) {
                    return Ok(id);
                }
                let kind = FrontendKind::Console;
                voyages::check_is_not_elsewhere(&self.world(), Account::CONSOLE, Some(name.trim()), kind)?;
                name.to_owned()
            }
            None => {
                let mut known = self.last_played(Account::CONSOLE).into_iter().chain(own.iter().map(|&(id, _)| id));
                if let Some(id) = known.find(|&id| !self.world().is_online(id) && !self.world().is_abroad(id)) {
                    return Ok(id);
                }
                self.free_console_name()
            }
        };
        self.create_character(Account::CONSOLE, &NewCharacter::named(&name))
    }

    /// `Wanderer`, or else `Wanderer2`, and so on.
    fn free_console_name(&self) -> String {
        match characters::check_operators_name(&self.world(), CONSOLE_NAME) {
            Ok(name) => name,
            Err(_) => characters::free_variant(&self.world(), CONSOLE_NAME),
        }
    }
}
