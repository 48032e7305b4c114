//! Accounts and their characters. Passwords are hashed with Argon2, off the world's thread.

use std::net::IpAddr;

use argon2::{
    Argon2, Params, PasswordHash, PasswordHasher, PasswordVerifier,
    password_hash::{self, SaltString},
};

use super::Hub;
use crate::{
    model::{Account, Key, MobileId},
    protocol::{NewCharacter, Outcome},
    rules::characters,
};

/// Each hash takes memory and a core, so the rest queue.
pub(super) const HASHES_AT_ONCE: usize = 2;
const MAX_NAME_BYTES: usize = 30;
const MAX_PASSWORD_BYTES: usize = 256;
const CONSOLE_NAME: &str = "Wanderer";

/// Not `Debug`, so that it cannot be logged.
pub struct Credentials {
    pub name: String,
    pub password: String,
    pub address: IpAddr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Connect,
    Create,
    /// A UO client's first login makes its account.
    ConnectOrCreate,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoginError {
    #[error("An account's name is 1 to {MAX_NAME_BYTES} letters, digits, spaces or any of - _ . ' @")]
    BadName,
    #[error("A password is 1 to {MAX_PASSWORD_BYTES} characters.")]
    BadPassword,
    #[error("The name or the password is wrong.")]
    Wrong,
    #[error("That name is taken.")]
    Taken,
    #[error("This account is banned: {0}")]
    Banned(String),
    #[error("There have been too many tries from your address. Wait a minute.")]
    TooOften,
}

impl Hub {
    /// Returns the account's key.
    pub async fn log_in(&self, credentials: Credentials, purpose: Purpose) -> Result<Key, LoginError> {
        let Credentials { name, password, .. } = credentials;
        let key = Key::from(name.trim().to_lowercase());
        let fits = |letter: char| letter.is_ascii_alphanumeric() || " -_.'@".contains(letter);
        if !(1..=MAX_NAME_BYTES).contains(&key.len()) || !key.chars().all(fits) {
            return Err(LoginError::BadName);
        }
        if !(1..=MAX_PASSWORD_BYTES).contains(&password.len()) {
            return Err(LoginError::BadPassword);
        }
        match (self.account(&key), purpose) {
            (Some(_), Purpose::Create) => Err(LoginError::Taken),
            (None, Purpose::Connect) => Err(LoginError::Wrong),
            (Some(account), _) => {
                let hash = account.password.ok_or(LoginError::Wrong)?;
                self.off_thread(move || {
                    Argon2::default().verify_password(password.as_bytes(), &PasswordHash::new(&hash)?)
                })
                .await?;
                self.account(&key)
                    .and_then(|account| account.ban)
                    .map_or(Ok(key), |ban| Err(LoginError::Banned(ban.reason)))
            }
            (None, _) => {
                let memory = self.content().settings.server.password_hash_kib.0;
                let hash = self.off_thread(move || hash_password(&password, memory)).await?;
                if self.account(&key).is_some() {
                    return Err(LoginError::Taken);
                }
                self.change(|world| {
                    world.books.accounts.insert(key.clone(), Account { password: Some(hash), ..Account::default() })
                });
                Ok(key)
            }
        }
    }

    async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> password_hash::Result<T> + Send + 'static,
    ) -> Result<T, LoginError> {
        let _turn = self.0.hashing.acquire().await;
        tokio::task::spawn_blocking(work).await.ok().and_then(Result::ok).ok_or(LoginError::Wrong)
    }

    fn account(&self, key: &str) -> Option<Account> {
        self.sim().world().books.accounts.get(key).cloned()
    }

    /// With their names, oldest first.
    pub fn characters(&self, account: &str) -> Vec<(MobileId, Key)> {
        let ids = self.account(account).map(|account| account.characters).unwrap_or_default();
        ids.into_iter().filter_map(|id| Some((id, self.sim().world().mobile(id).ok()?.name.clone()))).collect()
    }

    pub fn last_played(&self, account: &str) -> Option<MobileId> {
        self.account(account).and_then(|account| account.last_played.or(account.characters.first().copied()))
    }

    /// Lets a frontend refuse a name before it makes an account for it.
    pub fn check_character_name(&self, name: &str) -> Outcome<String> {
        characters::check_name(&self.sim().world(), name)
    }

    pub fn create_character(&self, account: &str, choice: &NewCharacter) -> Outcome<MobileId> {
        self.change(|world| characters::create(world, account, choice))
    }

    pub fn delete_character(&self, account: &str, character: MobileId) -> Outcome {
        self.change(|world| {
            crate::world::GONE.unless(world.player(character)?.account == account)?;
            characters::delete(world, character)
        })
    }

    /// The console's character of that name, made if it is new. With no name: the one last played that is not in the
    /// world now, or else a new one.
    pub fn console_character(&self, name: Option<&str>) -> Outcome<MobileId> {
        self.change(|world| _ = world.books.accounts.get_or_default(Account::CONSOLE.into()));
        let own = self.characters(Account::CONSOLE);
        let known = match name {
            Some(name) => own.iter().find(|(_, own)| own.eq_ignore_ascii_case(name.trim())).map(|&(id, _)| id),
            None => (self.last_played(Account::CONSOLE).into_iter().chain(own.iter().map(|&(id, _)| id)))
                .find(|&id| !self.sim().world().is_online(id)),
        };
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

fn hash_password(password: &str, memory_kib: u32) -> password_hash::Result<String> {
    let params = Params::new(memory_kib, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST, None)?;
    let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>())?;
    Ok(Argon2::from(params).hash_password(password.as_bytes(), &salt)?.to_string())
}
