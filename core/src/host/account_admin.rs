//! What the owner and the staff do to accounts: make them, reset passwords, ban, and grant powers.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Hub, LoginError, bans,
    login::account_key,
    passwords,
    targets::{self, Target},
};
use crate::{
    model::{Account, MobileId, Power},
    protocol::{Failure, Message, Outcome},
    rules::staff::deleted,
    world::World,
};

crate::messages! {
    NO_CHARACTER("account-no-character") = "There is no character called \"{ $character }\".";
    pub NEW_PASSWORD("account-new-password") = "The password of the account { $account } is now { $password }";
    MADE("account-made") = "The account { $account } is made.";
    ASKED_FOR("account-asked-for") =
        "The account { $account } is made as soon as this realm reaches its cluster, unless the name is taken there.";
    PASSWORD_SET("account-password-set") = "The account { $account } has a new password.";
    POWER_SET("account-power-set") = "{ $character } now has the power of { $power }.";

    NO_ACCOUNTS("account-list-empty") = "There are no accounts.";
    NO_CHARACTERS("account-list-no-characters") = "no characters";
    DELETED("account-list-deleted") = "deleted";
    BANNED("account-list-banned") = "banned: { $reason }";
    BANNED_UNTIL("account-list-banned-until") = "banned until { $end }: { $reason }";
    LAST_FROM("account-list-last-from") = "last from { $address }";
}

/// `name` is an account's or one of its characters'. For a ban it may be an address.
#[derive(Clone, Serialize, Deserialize)]
pub enum AccountCommand {
    List,
    Create { name: String, hash: String },
    SetPassword { name: String, hash: String },
    Ban { name: String, terms: String },
    Unban { name: String },
    SetPower { character: String, power: Power },
    Undelete { character: String },
}

impl Hub {
    /// Carries out a command of the owner's, and says what was done.
    pub fn manage(&self, command: AccountCommand) -> Outcome<String> {
        let target = |name: &str| targets::named(&self.world(), name);
        let done = match command {
            AccountCommand::List => return Ok(listing(&self.world())),
            AccountCommand::Create { name, hash } => {
                let key = account_key(&name)?;
                self.add_account(&key, hash)?;
                let made = if self.account(&key).is_some() { MADE } else { ASKED_FOR };
                made.with("account", key)
            }
            AccountCommand::SetPassword { name, hash } => {
                let key = targets::account_named(&self.world(), &name)?;
                self.set_password(&key, hash);
                PASSWORD_SET.with("account", key)
            }
            AccountCommand::Ban { name, terms } => self.ban(&target(&name)?, &terms)?,
            AccountCommand::Unban { name } => self.unban(&target(&name)?)?,
            AccountCommand::SetPower { character, power } => self.change(|world| {
                let id = character_named(world, &character)?;
                world.player_mut(id)?.power = power;
                Ok::<_, Failure>(POWER_SET.with("character", &world.mobile(id)?.name).with("power", power))
            })?,
            AccountCommand::Undelete { character } => {
                let id = character_named(&self.world(), &character)?;
                self.change(|world| deleted::bring_back(world, id))?
            }
        };
        tracing::info!(target: "audit", "the command line: {done}");
        Ok(done.to_string())
    }

    /// For a world that joins a cluster, with nobody in it. What others have noted of the old name is not carried over.
    pub fn rename_account(&self, old: &str, new: &str) -> Outcome {
        let (old, new) = (account_key(old)?, account_key(new)?);
        Failure::from(LoginError::Taken).when(self.account(&new).is_some())?;
        self.change(|world| {
            let account = world.tables.accounts.remove(&old).ok_or(Failure::Gone)?;
            for &character in &account.characters {
                world.player_mut(character)?.account = new.clone();
            }
            world.tables.accounts.insert(new, account);
            Ok(())
        })
    }

    /// The new password is invented here, so that it is never typed, and so is in no log or history.
    pub async fn reset_password(&self, by: MobileId, name: &str) -> Outcome<Message> {
        let key = targets::account_named(&self.world(), name)?;
        targets::check_outranked_by(&self.world(), by, &Target::Account(key.clone()))?;
        let (password, _turn) = (passwords::invent(), self.0.hashing.acquire().await);
        self.set_password(&key, self.hash(password.clone()).await?);
        Ok(NEW_PASSWORD.with("account", key).with("password", password))
    }
}

fn character_named(world: &World, name: &str) -> Outcome<MobileId> {
    world.character_named(name.trim()).ok_or_else(|| NO_CHARACTER.with("character", name).into())
}

/// A line for each account, and for each banned address.
fn listing(world: &World) -> String {
    let mut lines = Vec::new();
    for (key, account) in world.tables.accounts.iter() {
        let mut facts = vec![list_characters(world, account)];
        if let Some(ban) = account.ban.as_ref().filter(|ban| bans::is_in_force(ban)) {
            facts.push(bans::word(ban, BANNED, BANNED_UNTIL).to_string());
        }
        if let Some(address) = account.last_address {
            facts.push(LAST_FROM.with("address", address).to_string());
        }
        lines.push(format!("{key}: {}", facts.join("; ")));
    }
    if lines.is_empty() {
        lines.push(NO_ACCOUNTS.to_string());
    }
    for (network, ban) in world.tables.address_bans.iter().filter(|(_, ban)| bans::is_in_force(ban)) {
        lines.push(format!("{network}: {}", bans::word(ban, BANNED, BANNED_UNTIL)));
    }
    lines.join("\n")
}

fn list_characters(world: &World, account: &Account) -> String {
    if account.characters.is_empty() {
        return NO_CHARACTERS.to_string();
    }
    let characters = account.characters.iter().filter_map(|&id| world.mobile(id).ok());
    let mut names = characters.map(|character| match character.power() {
        _ if account.deleted.contains(&character.id) => format!("{} ({DELETED})", character.name),
        Power::Player => character.name.to_string(),
        power => format!("{} ({power})", character.name),
    });
    names.join(", ")
}
