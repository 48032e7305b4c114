//! The hub's side of a cluster: what comes in from the database, and word that something is to go out.

use std::time::Duration;

use super::{Hub, LoginError, login::PASSWORD_CHANGED};
use crate::{
    model::Key,
    rules::cluster::{self, AccountChange, ChangeAccount, Input, Record, SharedAccount},
};

/// How long a new player waits for the database. The account may still be made later, with the same password.
const NEW_ACCOUNT_PATIENCE: Duration = Duration::from_secs(5);

impl Hub {
    /// Applies one input as a command is applied: recorded, metered, and undone if it panics.
    pub fn take_from_cluster(&self, input: &Input) {
        let account = match input {
            Input::Change { change, .. } if change.book == SharedAccount::BOOK => Some(change.key.as_str()),
            _ => None,
        };
        let password = || self.account(account?)?.password;
        let former_password = password();
        self.metered(|| {
            self.keep_time();
            self.guarded(|sim| sim.take_from_cluster(input));
            self.dispatch();
        });
        if let Some(account) = account
            && former_password.is_some()
            && former_password != password()
        {
            self.revoke_account(account, &PASSWORD_CHANGED);
        }
        self.0.cluster_was_heard.notify_waiters();
    }

    /// Waits until a rule has queued a request or a broadcast.
    pub async fn has_something_for_cluster(&self) {
        self.0.cluster_has_mail.notified().await;
    }

    pub(super) fn share_account_change(&self, account: &Key, change: AccountChange) {
        if cluster::is_member(&self.world()) {
            self.change(|world| {
                let outcome = cluster::send(world, &ChangeAccount { account: account.clone(), change });
                world.expect_success("a change to an account", outcome);
            });
        }
    }

    /// Until an account that was asked for exists. With another hash, someone in another realm was first.
    pub(super) async fn wait_for_account(&self, key: &Key, hash: &str) -> Result<(), LoginError> {
        let deadline = tokio::time::Instant::now() + NEW_ACCOUNT_PATIENCE;
        loop {
            match self.account(key) {
                Some(account) if account.password.as_deref() == Some(hash) => return Ok(()),
                Some(_) => return Err(LoginError::Taken),
                None => {}
            }
            let heard = tokio::time::timeout_at(deadline, self.0.cluster_was_heard.notified());
            heard.await.map_err(|_| LoginError::ClusterDown)?;
        }
    }
}
