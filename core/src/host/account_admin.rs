//! What the owner and the staff do to accounts: make them, reset passwords, ban, and grant powers.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Hub, LoginError, login::account_key, passwords};
use crate::{
    model::{Account, Ban, Key, MobileId, Power, words},
    protocol::{Access, Failure, Message, Outcome},
    world::{HostRequest, World},
};

crate::messages! {
    NO_ACCOUNT("account-admin-no-account") = "There is no account or character called \"{ $name }\".";
    NO_CHARACTER("account-admin-no-character") = "There is no character called \"{ $character }\".";
    OF_THE_CONSOLE("account-admin-of-the-console") = "That character belongs to the server's own console.";
    OUTRANKED("account-admin-outranked") = "That account has a character with as much power as you, or more.";
    NOT_BANNED("account-admin-not-banned") = "The account { $account } is not banned.";
    pub NEW_PASSWORD("account-admin-new-password") = "The password of the account { $account } is now { $password }";
    MADE("account-admin-made") = "The account { $account } is made.";
    PASSWORD_SET("account-admin-password-set") = "The account { $account } has a new password.";
    POWER_SET("account-admin-power-set") = "{ $character } now has the power of { $power }.";
    BANNED("account-admin-banned") = "The account { $account } is banned.";
    UNBANNED("account-admin-unbanned") = "The account { $account } is no longer banned.";
    NO_REASON("account-admin-no-reason") = "no reason was given.";
}

/// No name has more words than this.
const MAX_NAME_WORDS: usize = 15;

/// `name` is an account's, or else that of one of its characters.
#[derive(Clone, Serialize, Deserialize)]
pub enum AccountCommand {
    List,
    Create { name: String, hash: String },
    SetPassword { name: String, hash: String },
    Ban { name: String, reason: String },
    Unban { name: String },
    SetPower { character: String, power: Power },
}

impl Hub {
    /// Carries out an order of the owner's, and says what was done.
    pub fn manage(&self, order: AccountCommand) -> Outcome<String> {
        let find = |name: &str| by_account_or_character(&self.world(), name);
        let done = match order {
            AccountCommand::List => return Ok(listing(&self.world())),
            AccountCommand::Create { name, hash } => {
                let key = account_key(&name)?;
                self.add_account(&key, hash)?;
                MADE.with("account", key)
            }
            AccountCommand::SetPassword { name, hash } => {
                let key = find(&name)?;
                self.change(|world| world.tables.accounts.get_or_default(key.clone()).password = Some(hash));
                PASSWORD_SET.with("account", key)
            }
            AccountCommand::Ban { name, reason } => self.ban(find(&name)?, &reason),
            AccountCommand::Unban { name } => self.unban(find(&name)?)?,
            AccountCommand::SetPower { character, power } => self.change(|world| {
                let id = world
                    .character_named(character.trim())
                    .ok_or_else(|| NO_CHARACTER.with("character", &character))?;
                world.player_mut(id)?.power = power;
                Ok::<_, Failure>(POWER_SET.with("character", &world.mobile(id)?.name).with("power", power))
            })?,
        };
        tracing::info!(target: "audit", "the command line: {done}");
        Ok(done.to_string())
    }

    pub(super) fn ban_in_game(&self, by: MobileId, argument: &str) -> Outcome<Message> {
        let (key, reason) = subordinate(&self.world(), by, argument)?;
        Ok(self.ban(key, &reason))
    }

    pub(super) fn unban_in_game(&self, by: MobileId, argument: &str) -> Outcome<Message> {
        let (key, _) = subordinate(&self.world(), by, argument)?;
        self.unban(key)
    }

    /// The new password is invented here, so that it is never typed, and so is in no log or history.
    pub async fn reset_password(&self, by: MobileId, name: &str) -> Outcome<Message> {
        let (key, _) = subordinate(&self.world(), by, name)?;
        let (password, _turn) = (passwords::invent(), self.0.hashing.acquire().await);
        let hash = self.hash(password.clone()).await?;
        self.change(|world| world.tables.accounts.get_or_default(key.clone()).password = Some(hash));
        Ok(NEW_PASSWORD.with("account", key).with("password", password))
    }

    fn ban(&self, key: Key, reason: &str) -> Message {
        let reason = if reason.trim().is_empty() { NO_REASON.to_string() } else { words::clean_line(reason) };
        self.change(|world| {
            let account = world.tables.accounts.get_or_default(key.clone());
            account.ban = Some(Ban { reason: reason.clone() });
            for player in account.characters.clone() {
                world.request(HostRequest::Dismiss {
                    player,
                    reason: LoginError::Banned(reason.clone()).message().into(),
                });
            }
        });
        BANNED.with("account", key)
    }

    fn unban(&self, key: Key) -> Outcome<Message> {
        let lifted = self.change(|world| world.tables.accounts.get_or_default(key.clone()).ban.take());
        lifted.map(|_| UNBANNED.with("account", &key)).ok_or_else(|| NOT_BANNED.with("account", &key).into())
    }
}

fn by_account_or_character(world: &World, name: &str) -> Outcome<Key> {
    let key = account_key(name).ok().filter(|key| world.tables.accounts.contains_key(key));
    key.map_or_else(|| by_character(world, name), Ok)
}

fn by_character(world: &World, name: &str) -> Outcome<Key> {
    let character = world.character_named(name.trim()).ok_or_else(|| NO_ACCOUNT.with("name", name))?;
    let key = world.player(character)?.account.clone();
    OF_THE_CONSOLE.when(key == Account::CONSOLE).map(|()| key)
}

/// The account that the text starts by naming, if that staff member outranks it, and the rest of the text. In game a
/// character's name goes before an account's, and a longer name before a shorter.
fn subordinate(world: &World, by: MobileId, text: &str) -> Outcome<(Key, String)> {
    let parts: Vec<_> = text.split(' ').collect();
    let splits =
        || (1..=parts.len().min(MAX_NAME_WORDS)).rev().map(|at| (parts[..at].join(" "), parts[at..].join(" ")));
    let (key, rest) = match splits().find(|(name, _)| world.character_named(name).is_some()) {
        Some((name, rest)) => (by_character(world, &name)?, rest),
        None => (splits().find_map(|(name, rest)| Some((by_account_or_character(world, &name).ok()?, rest))))
            .ok_or_else(|| NO_ACCOUNT.with("name", parts[0]))?,
    };
    let characters = world.tables.accounts.get(&key).into_iter().flat_map(|account| &account.characters);
    let highest = characters.map(|&id| world.authority(id)).max().unwrap_or_default();
    OUTRANKED.unless(world.online_state(by)?.access == Access::Owner || highest < world.authority(by))?;
    Ok((key, rest))
}

fn listing(world: &World) -> String {
    let describe = |(key, account): (&Key, &Account)| {
        let characters = account.characters.iter().filter_map(|&id| world.mobile(id).ok());
        let mut names = characters.map(|character| match character.power() {
            Power::Player => character.name.to_string(),
            power => format!("{} ({power})", character.name),
        });
        let names = if account.characters.is_empty() { "no characters".to_owned() } else { names.join(", ") };
        let ban = account.ban.as_ref().map(|ban| format!("; banned: {}", ban.reason));
        format!("{key}: {names}{}", ban.unwrap_or_default())
    };
    let accounts = &world.tables.accounts;
    if accounts.is_empty() { "There are no accounts.".to_owned() } else { accounts.iter().map(describe).join("\n") }
}
