//! The connections that have proved a password, so that a new password or a ban can end them at any stage.

use std::{
    cell::{Cell, OnceCell},
    net::IpAddr,
    rc::{Rc, Weak},
};

use tokio::sync::Notify;

use super::Hub;
use crate::{
    model::{Key, MobileId},
    protocol::{Message, Outcome},
    world::HostRequest,
};

/// One connection's right to use an account. A frontend keeps it for as long as the connection lasts.
pub struct Login {
    pub account: Key,
    pub address: IpAddr,
    /// The fingerprint of the key that it was made with, if not with a password.
    pub(super) ssh_key: OnceCell<String>,
    character: Cell<Option<MobileId>>,
    revoked_for: OnceCell<Message>,
    revocation: Notify,
}

impl Login {
    pub fn new(account: Key, address: IpAddr) -> Rc<Login> {
        let (ssh_key, character, revoked_for, revocation) = Default::default();
        Rc::new(Login { account, address: address.to_canonical(), ssh_key, character, revoked_for, revocation })
    }

    /// That character is dismissed if this login is revoked.
    pub fn plays(&self, character: MobileId) {
        self.character.set(Some(character));
    }

    pub(super) fn is_playing(&self, character: MobileId) -> bool {
        self.character.get() == Some(character)
    }

    /// Refuses, with the reason, once the login is revoked.
    pub fn check(&self) -> Outcome {
        match self.revoked_for.get() {
            Some(reason) => Err(reason.clone().into()),
            None => Ok(()),
        }
    }

    pub async fn until_revoked(&self) {
        if self.check().is_ok() {
            self.revocation.notified().await;
        }
    }
}

#[derive(Default)]
pub(super) struct OpenLogins(Vec<Weak<Login>>);

impl Hub {
    pub(super) fn open_login(&self, account: Key, address: IpAddr) -> Rc<Login> {
        let login = Login::new(account, address);
        if self.account(&login.account).is_some_and(|account| account.last_address != Some(login.address)) {
            self.change(|world| {
                world.tables.accounts.get_or_default(login.account.clone()).last_address = Some(login.address);
            });
        }
        let OpenLogins(open) = &mut *self.0.open_logins.borrow_mut();
        if open.len() == open.capacity() {
            open.retain(|login| login.strong_count() > 0);
        }
        open.push(Rc::downgrade(&login));
        login
    }

    /// Ends every connection of the account, and dismisses the characters whose links have dropped too.
    pub(super) fn revoke_account(&self, key: &str, reason: &Message) {
        self.revoke_logins(|login| login.account == key, reason);
        self.dismiss(self.account(key).map(|account| account.characters).unwrap_or_default(), reason);
    }

    pub(super) fn revoke_logins(&self, is_revoked: impl Fn(&Login) -> bool, reason: &Message) {
        let mut characters = Vec::new();
        for login in self.0.open_logins.borrow().0.iter().filter_map(Weak::upgrade) {
            if is_revoked(&login) {
                login.revoked_for.get_or_init(|| reason.clone());
                login.revocation.notify_waiters();
                characters.extend(login.character.take());
            }
        }
        self.dismiss(characters, reason);
    }

    pub(crate) fn dismiss(&self, characters: Vec<MobileId>, reason: &Message) {
        self.change(|world| {
            for player in characters {
                if world.is_online(player) {
                    world.request(HostRequest::Dismiss { player, reason: reason.clone().into() });
                }
            }
        });
    }
}
