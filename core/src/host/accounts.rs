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
        let known = match name {
            Some(name) => own.iter().find(|(_, own)| own.eq_ignore_ascii_case(name.trim())).map(|&(id, _)| id),
            None => (self.last_played(Account::CONSOLE).into_iter().chain(own.iter().map(|&(id, _)| id)))
                .find(|&id| !self.world().is_online(id) && !self.world().is_abroad(id)),
        };
        if known.is_none() && name.is_some() {
            voyages::check_is_not_elsewhere(
                &self.world(),
                Account::CONSOLE,
                name.map(str::trim),
                FrontendKind::Console,
            )?;
        }
        let numbered =
            (1..).map(|count| if count == 1 { CONSOLE_NAME.to_owned() } else { format!("{CONSOLE_NAME}{count}") });
        let name = name
            .map(str::to_owned)
            .or_else(|| numbered.into_iter().find(|name| self.check_character_name(name).is_ok()));
        known.map_or_else(
            || self.create_character(Account::CONSOLE, &NewCharacter::named(&name.unwrap_or_default())),
            Ok,
        )
    }
}
