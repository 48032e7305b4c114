//! Logging in, and making an account by doing so. Passwords are hashed off the world's thread.

use std::{fmt, net::IpAddr, rc::Rc};

use super::{Hub, Login, hash_password, limits, passwords};
use crate::{
    model::{Account, Key},
    protocol::{Failure, Message},
    rules::{
        allowances,
        cluster::{self, AccountChange},
    },
};

crate::messages! {
    BAD_NAME("login-bad-name") = "An account's name is 1 to { $most } letters, digits, spaces or any of - _ . ' @";
    BAD_PASSWORD("login-bad-password") = "A password is 1 to { $most } characters.";
    UNDECODED_PASSWORD("login-undecoded-password") =
        "That password has bytes that are not UTF-8. Set your client to UTF-8, or keep to ASCII.";
    SHORT_PASSWORD("login-short-password") = "A new password needs { $least } characters or more.";
    QUESTION_MARK("login-question-mark-in-password") =
        "A new password cannot have a \"?\", which clients send in place of letters that they lack. Keep to ASCII.";
    pub(super) PASSWORD_CHANGED("login-password-changed") = "This account has a new password. Log in again with it.";
    WRONG("login-wrong") = "The name or the password is wrong.";
    TAKEN("login-name-taken") = "That name is taken.";
    TOO_OFTEN("login-too-often") = "There have been too many tries from your address. Wait a minute.";
    TOO_MANY_ACCOUNTS("login-too-many-accounts") = "Too many accounts have been made from your address today.";
    CLUSTER_DOWN("login-cluster-down") =
        "No account can be made while the link to the other realms is down. Try again later.";
    CLOSED("login-closed") = "Only the staff make accounts here.";
}

/// Each hash takes memory and a core, so the rest queue.
pub(super) const HASHES_AT_ONCE: usize = 2;
const MAX_NAME_BYTES: usize = 30;

/// Not `Debug`, so that it cannot be logged.
pub struct Credentials {
    pub name: String,
    pub password: String,
    pub address: IpAddr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoginIntent {
    Connect,
    Create,
    /// A UO client's first login makes its account.
    ConnectOrCreate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoginError {
    BadName,
    BadPassword,
    UndecodedPassword,
    ShortPassword {
        least: u32,
    },
    QuestionMarkInPassword,
    Wrong,
    Taken,
    /// With why, and until when.
    Banned(Message),
    TooOften,
    TooManyAccounts,
    Closed,
    /// A new account needs the cluster's database.
    ClusterDown,
}

impl LoginError {
    pub fn message(&self) -> Message {
        match self {
            LoginError::BadName => BAD_NAME.with("most", MAX_NAME_BYTES),
            LoginError::BadPassword => BAD_PASSWORD.with("most", passwords::MAX_BYTES),
            LoginError::UndecodedPassword => UNDECODED_PASSWORD,
            LoginError::ShortPassword { least } => SHORT_PASSWORD.with("least", least),
            LoginError::QuestionMarkInPassword => QUESTION_MARK,
            LoginError::Wrong => WRONG,
            LoginError::Taken => TAKEN,
            LoginError::Banned(news) => news.clone(),
            LoginError::TooOften => TOO_OFTEN,
            LoginError::TooManyAccounts => TOO_MANY_ACCOUNTS,
            LoginError::Closed => CLOSED,
            LoginError::ClusterDown => CLUSTER_DOWN,
        }
    }
}

impl fmt::Display for LoginError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl std::error::Error for LoginError {}

impl From<LoginError> for Failure {
    fn from(error: LoginError) -> Failure {
        error.message().into()
    }
}

pub(super) fn account_key(name: &str) -> Result<Key, LoginError> {
    let key = Key::from(name.trim().to_lowercase());
    let fits = |letter: char| letter.is_ascii_alphanumeric() || " -_.'@".contains(letter);
    if (1..=MAX_NAME_BYTES).contains(&key.len()) && key.chars().all(fits) { Ok(key) } else { Err(LoginError::BadName) }
}

impl Hub {
    pub async fn log_in(&self, credentials: Credentials, intent: LoginIntent) -> Result<Rc<Login>, LoginError> {
        let Credentials { name, password, address } = credentials;
        self.check_address_ban(address)?;
        let key = account_key(&name)?;
        passwords::check(&password)?;
        // The limits are read once it is this login's turn, so that a burst of guesses cannot outrun them.
        let _turn = self.0.hashing.acquire().await;
        let limits = &self.content().settings.limits;
        if !self.0.counts.borrow_mut().may_try_password(limits, address, &key) {
            return Err(LoginError::TooOften);
        }
        if !self.0.counts.borrow_mut().may_log_in_again(limits, address, &key) {
            return Err(LoginError::TooOften);
        }
        let outcome = match (self.account(&key), intent) {
            (Some(_), LoginIntent::Create) => Err(LoginError::Taken),
            (Some(Account { password: Some(hash), .. }), _) => self.verify(&key, password, hash).await,
            (Some(_), _) | (None, LoginIntent::Connect) => Err(LoginError::Wrong),
            (None, _) => self.register(&key, password, address).await,
        };
        if outcome == Err(LoginError::Wrong) {
            tracing::warn!("a login from {address} failed");
            self.0.counts.borrow_mut().note_wrong_password(limits, address, &key);
            self.0.meter.borrow_mut().totals.failed_logins += 1;
        }
        outcome?;
        self.0.counts.borrow_mut().note_login(address, &key);
        // It may have been banned during the hash.
        self.check_address_ban(address)?;
        Ok(self.open_login(key, address))
    }

    /// For a player who knows the old one.
    pub async fn change_password(&self, credentials: Credentials, new: String) -> Result<(), LoginError> {
        passwords::check_new_from_a_client(&new, &self.content().settings.server)?;
        let login = self.log_in(credentials, LoginIntent::Connect).await?;
        let _turn = self.0.hashing.acquire().await;
        let hash = self.hash(new).await?;
        // A reset during the hash must not be undone by whoever knew the old password.
        login.check().map_err(|_| LoginError::Wrong)?;
        tracing::info!("the account {} changed its password from {}", login.account, login.address);
        self.set_password(&login.account, hash);
        Ok(())
    }

    /// Ends every connection of the account, and removes its SSH keys, since a thief may have added one.
    pub(super) fn set_password(&self, key: &Key, hash: String) {
        let shared_hash = hash.clone();
        self.change(|world| {
            let account = world.tables.accounts.get_or_default(key.clone());
            account.password = Some(hash);
            account.ssh_keys.clear();
        });
        self.share_account_change(key, AccountChange::SetPassword(shared_hash));
        self.revoke_account(key, &PASSWORD_CHANGED);
    }

    async fn verify(&self, key: &str, password: String, hash: String) -> Result<(), LoginError> {
        let verified = Some(hash.clone());
        off_thread(move || passwords::verify(&password, &hash)).await?;
        if self.account(key).and_then(|account| account.password) != verified {
            return Err(LoginError::Wrong);
        }
        self.check_ban(key)
    }

    async fn register(&self, key: &Key, password: String, address: IpAddr) -> Result<(), LoginError> {
        let settings = &self.content().settings;
        if !settings.server.open_registration {
            return Err(LoginError::Closed);
        }
        if cluster::is_member(&self.world()) && cluster::check_up(&self.world()).is_err() {
            return Err(LoginError::ClusterDown);
        }
        passwords::check_new_from_a_client(&password, &settings.server)?;
        let counted = limits::counted_address(&settings.limits, address);
        self.check_new_accounts(counted)?;
        let hash = self.hash(password).await?;
        // Another may have been made during the hash.
        let made_today = self.check_new_accounts(counted)?;
        self.add_account(key, hash.clone())?;
        self.wait_for_account(key, &hash).await?;
        self.change(|world| {
            allowances::note_new_account(world, key, counted);
            if !limits::allows(settings.limits.purses_per_day.0, made_today) {
                allowances::withhold_purse(world, key);
            }
        });
        tracing::info!("the account {key} was made from {address}");
        Ok(())
    }

    /// Returns how many the address has made today, if it may make another.
    fn check_new_accounts(&self, address: Option<IpAddr>) -> Result<u32, LoginError> {
        let made_today = address.map_or(0, |address| allowances::made_today_from(&self.world(), address));
        let most = self.content().settings.limits.new_accounts_per_day.0;
        if limits::allows(most, made_today) { Ok(made_today) } else { Err(LoginError::TooManyAccounts) }
    }

    /// In a cluster it exists only once the database has agreed.
    pub(super) fn add_account(&self, key: &Key, hash: String) -> Result<(), LoginError> {
        if self.account(key).is_some() {
            return Err(LoginError::Taken);
        }
        if cluster::is_member(&self.world()) {
            self.share_account_change(key, AccountChange::Create(hash));
            return Ok(());
        }
        self.change(|world| {
            world.tables.accounts.insert(key.clone(), Account { password: Some(hash), ..Account::default() })
        });
        Ok(())
    }

    pub(super) async fn hash(&self, password: String) -> Result<String, LoginError> {
        let memory = self.content().settings.server.password_hash_kib.0;
        off_thread(move || hash_password(&password, memory)).await
    }
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, LoginError> + Send + 'static,
) -> Result<T, LoginError> {
    tokio::task::spawn_blocking(work).await.unwrap_or(Err(LoginError::Wrong))
}
