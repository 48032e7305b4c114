//! The hub's side of a cluster: what comes in from the database, and word that something is to go out.

use std::time::Duration;

use super::{
    Hub, LoginError,
    login::{PASSWORD_CHANGED, account_key},
};
use crate::{
    model::{Account, Key},
    rules::cluster::{self, AccountChange, ChangeAccount, Input, Record, SharedAccount},
};

/// How long a new player waits for the database. The account may still be made later, with the same password.
const NEW_ACCOUNT_PATIENCE: Duration = Duration::from_secs(5);
const COPY_PATIENCE: Duration = Duration::from_secs(2);

impl Hub {
    /// Applies one input as a command is applied: recorded, metered, and undone if it panics.
    pub fn take_from_cluster(&self, input: &Input) {
        let account = match input {
            Input::Change { change, .. } if change.book == SharedAccount::BOOK => Some(change.key.as_str()),
            _ => None,
        };
        let former = account.and_then(|key| self.account(key));
        self.metered(|| {
            self.keep_time();
            if let Some(recorder) = self.0.recorder.borrow().as_ref() {
                recorder.note_cluster_input(&self.world(), input);
            }
            self.guarded(|sim| sim.take_from_cluster(input));
            self.dispatch();
        });
        if let (Some(key), Some(former)) = (account, former) {
            let current = self.account(key).unwrap_or_default();
            if current.password != former.password {
                self.revoke_account(key, &PASSWORD_CHANGED);
            } else if current.ssh_keys != former.ssh_keys {
                self.revoke_removed_keys(key);
            }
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
        let account = self.account_within(key, NEW_ACCOUNT_PATIENCE).await.ok_or(LoginError::ClusterDown)?;
        if account.password.as_deref() == Some(hash) { Ok(()) } else { Err(LoginError::Taken) }
    }

    /// For a client that another realm has sent here, and that may have made its account there a moment ago.
    pub async fn wait_for_new_account(&self, name: &str) {
        if let Ok(key) = account_key(name) {
            self.account_within(&key, COPY_PATIENCE).await;
        }
    }

    async fn account_within(&self, key: &Key, patience: Duration) -> Option<Account> {
        let deadline = tokio::time::Instant::now() + patience;
        while self.account(key).is_none() {
            tokio::time::timeout_at(deadline, self.0.cluster_was_heard.notified()).await.ok()?;
        }
        self.account(key)
    }
}
