//! What a player keeps with an account: a frontend's options, aliases and tips, and SSH keys.

use crate::{
    model::{Key, MobileId, Prop, Props},
    protocol::Outcome,
    rules::verb::{HelpTopic, Verb, VerbInput},
    world::{HostRequest, World},
};

crate::messages! {
    TOO_MANY("preferences-too-many") = "An account keeps { $most } bytes of preferences at most.";
}

const MAX_BYTES: usize = 16_384;

pub(super) static VERBS: &[Verb] = &[HelpTopic::ACT.verb(
    &["sshkey", "sshkeys"],
    "sshkey | sshkey add [TEXT] | sshkey remove N",
    "Lists, adds or removes the public keys that open your account over SSH with no password.",
    sshkey,
)];

/// Whatever opens an account is the host's to change.
fn sshkey(world: &mut World, by: MobileId, words: VerbInput) -> Outcome {
    let (operation, argument) = match words.first() {
        Err(_) => ("sshkey list", ""),
        Ok((action, _)) if action.is("list") => ("sshkey list", ""),
        Ok((action, line)) if action.is("add") => ("sshkey add", line.text),
        Ok((action, number)) if action.is("remove") && !number.is_empty() => ("sshkey remove", number.text),
        Ok(_) => return Err(words.misused()),
    };
    world.request(HostRequest::Operate { by, operation, argument: argument.to_owned() });
    Ok(())
}

pub(super) fn of(world: &World, player: MobileId) -> Outcome<Props> {
    let account = world.tables.accounts.get(&world.player(player)?.account);
    Ok(account.map(|account| account.preferences.clone()).unwrap_or_default())
}

/// `null` forgets it.
pub(super) fn set(world: &mut World, player: MobileId, key: &Key, value: &Prop) -> Outcome {
    let account = world.player(player)?.account.clone();
    let preferences = &mut world.tables.accounts.get_or_default(account).preferences;
    if value.is_null() {
        preferences.remove(key);
        return Ok(());
    }
    let others = preferences.iter().filter(|(other, _)| *other != key);
    let size: usize = others.chain([(key, value)]).map(|(key, value)| key.len() + value.to_string().len()).sum();
    TOO_MANY.with("most", MAX_BYTES).when(size > MAX_BYTES)?;
    preferences.insert(key.clone(), value.clone());
    Ok(())
}
