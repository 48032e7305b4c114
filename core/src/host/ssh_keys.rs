//! The public keys that open an account over SSH: the `sshkey` command, and logging in with one.

use std::{net::IpAddr, rc::Rc};

use ssh_key::{Algorithm, HashAlg, PublicKey};

use super::{Hub, Login, LoginError, login::account_key};
use crate::{
    model::{Account, Key, MobileId, words},
    protocol::{Form, Outcome, Report},
    rules::{cluster::AccountChange, verb},
    world::{HostRequest, World},
};

crate::messages! {
    TITLE("sshkey-title") = "SSH keys";
    NONE("sshkey-none") = "Your account has no SSH key. Add one with `sshkey add`.";
    COLUMN_NUMBER("sshkey-column-number") = "No.";
    COLUMN_FINGERPRINT("sshkey-column-fingerprint") = "Fingerprint";
    COLUMN_COMMENT("sshkey-column-comment") = "Comment";
    HOW_TO_REMOVE("sshkey-how-to-remove") = "`sshkey remove 1` removes the first. A new password removes them all.";
    ASK("sshkey-ask") = "Paste the line in your file .ssh/id_ed25519.pub. Whoever has that key can enter your account.";
    FIELD("sshkey-field") = "Public key";
    NOT_A_KEY("sshkey-not-a-key") =
        "That is not a whole public key. Give the line in .ssh/id_ed25519.pub, which starts with ssh-ed25519.";
    OTHER_KIND("sshkey-other-kind") = "Only Ed25519 keys are taken. Make one with: ssh-keygen -t ed25519";
    KNOWN("sshkey-known") = "Your account has that key already.";
    TOO_OFTEN("sshkey-too-often") = "You have added many keys lately. Try again in an hour.";
    TOO_MANY("sshkey-too-many") = "An account can have { $most } keys. Remove one first.";
    LOCAL("sshkey-local") = "The console's characters cannot be reached from the network, so they have no keys.";
    ADDED("sshkey-added") =
        "The key { $fingerprint } now opens the account { $account }, until it gets a new password.";
    NO_SUCH_KEY("sshkey-no-such-key") = "Your account has no key with that number. `sshkey` lists them.";
    REMOVED("sshkey-removed") = "The key { $fingerprint } is removed.";
    REVOKED("sshkey-revoked") = "The key that you came in with has been removed from this account.";
}

const MOST_KEYS: usize = 10;
const MAX_COMMENT_CHARS: usize = 60;
/// Room for the longest RSA key too, so that it is refused for its kind.
const MAX_LINE_CHARS: usize = 3000;

fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

fn parse(line: &str) -> Outcome<PublicKey> {
    let line = words::clean_line(line);
    let mut key = PublicKey::from_openssh(line.trim_matches(['"', '\''])).map_err(|_| NOT_A_KEY)?;
    OTHER_KIND.unless(key.algorithm() == Algorithm::Ed25519)?;
    let comment: String = key.comment().as_str_lossy().chars().take(MAX_COMMENT_CHARS).collect();
    key.set_comment(comment);
    Ok(key)
}

impl Hub {
    fn ssh_keys(&self, account: &str) -> Vec<PublicKey> {
        let world = self.world();
        let lines = world.tables.accounts.get(account).into_iter().flat_map(|account| &account.ssh_keys);
        lines.filter_map(|line| PublicKey::from_openssh(line).ok()).collect()
    }

    fn set_ssh_keys(&self, account: &Key, keys: &[PublicKey]) {
        let lines: Vec<_> = keys.iter().map(PublicKey::to_string).collect();
        self.share_account_change(account, AccountChange::SetSshKeys(lines.clone()));
        self.change(|world| world.tables.accounts.get_or_default(account.clone()).ssh_keys = lines);
    }

    /// Sends away whoever came in with a key that another realm has since removed.
    pub(super) fn revoke_removed_keys(&self, account: &str) {
        let kept: Vec<_> = self.ssh_keys(account).iter().map(fingerprint).collect();
        let has_removed_key = |login: &Login| login.ssh_key.get().is_some_and(|key| !kept.contains(key));
        self.revoke_logins(|login| login.account == account && has_removed_key(login), &REVOKED);
    }

    pub fn has_ssh_key(&self, name: &str, key: &PublicKey) -> bool {
        let Ok(account) = account_key(name) else { return false };
        self.ssh_keys(&account).iter().any(|own| own.key_data() == key.key_data())
    }

    /// For a client that has proved that it holds the private half of the key.
    pub fn log_in_by_key(&self, name: &str, key: &PublicKey, address: IpAddr) -> Result<Rc<Login>, LoginError> {
        self.check_address_ban(address)?;
        let account = account_key(name)?;
        if !self.has_ssh_key(name, key) {
            return Err(LoginError::Wrong);
        }
        self.check_ban(&account)?;
        if !self.0.counts.borrow_mut().may_log_in_again(&self.content().settings.limits, address, &account) {
            return Err(LoginError::TooOften);
        }
        self.0.counts.borrow_mut().note_login(address, &account);
        let login = self.open_login(account, address);
        login.ssh_key.get_or_init(|| fingerprint(key));
        Ok(login)
    }

    fn account_with_keys(&self, player: MobileId) -> Outcome<Key> {
        let account = self.world().player(player)?.account.clone();
        LOCAL.when(account == Account::CONSOLE)?;
        Ok(account)
    }

    pub(super) fn list_ssh_keys(&self, player: MobileId) -> Outcome {
        let keys = self.ssh_keys(&self.account_with_keys(player)?);
        if keys.is_empty() {
            self.change(|world| world.tell(player, NONE));
            return Ok(());
        }
        let rows =
            (1..).zip(&keys).map(|(number, key)| [format!("{number}"), fingerprint(key), key.comment().to_string()]);
        let report = Report::new(TITLE).table([COLUMN_NUMBER, COLUMN_FINGERPRINT, COLUMN_COMMENT], rows);
        self.change(|world| world.show_report(player, report.paragraph(HOW_TO_REMOVE)));
        Ok(())
    }

    pub(super) fn add_ssh_key(&self, player: MobileId, line: &str) -> Outcome {
        let account = &self.account_with_keys(player)?;
        if line.is_empty() {
            return self.change(|world| ask_for_key(world, player));
        }
        let (key, mut keys) = (parse(line)?, self.ssh_keys(account));
        KNOWN.when(self.has_ssh_key(account, &key))?;
        TOO_MANY.with("most", MOST_KEYS).when(keys.len() >= MOST_KEYS)?;
        TOO_OFTEN.unless(self.0.counts.borrow_mut().may_add_key(account))?;
        let added = ADDED.with("fingerprint", fingerprint(&key)).with("account", account);
        keys.push(key);
        self.set_ssh_keys(account, &keys);
        self.change(|world| world.tell(player, added));
        Ok(())
    }

    /// Whoever else came in with that key is sent away.
    pub(super) fn remove_ssh_key(&self, player: MobileId, number: &str) -> Outcome {
        let (account, number) = (&self.account_with_keys(player)?, verb::number::<usize>(number)?);
        let mut keys = self.ssh_keys(account);
        NO_SUCH_KEY.unless((1..=keys.len()).contains(&number))?;
        let removed = fingerprint(&keys.remove(number - 1));
        self.set_ssh_keys(account, &keys);
        let came_in_with_it = |login: &Login| login.account == *account && login.ssh_key.get() == Some(&removed);
        self.revoke_logins(|login| came_in_with_it(login) && !login.is_playing(player), &REVOKED);
        self.change(|world| world.tell(player, REMOVED.with("fingerprint", &removed)));
        Ok(())
    }
}

/// A key is longer than what some UO clients let a player say.
fn ask_for_key(world: &mut World, player: MobileId) -> Outcome {
    let form = Form::new(TITLE).paragraph(ASK).line(FIELD, MAX_LINE_CHARS);
    world.ask(player, form, move |world, answer| {
        world.request(HostRequest::Operate {
            by: player,
            operation: "sshkey add",
            argument: answer.text(0).to_owned(),
        });
        Ok(())
    })
}
