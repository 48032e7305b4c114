//! What a frontend keeps with an account: options, aliases and how far the tips have got.

use crate::{
    model::{Key, MobileId, Prop, Props},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    TOO_MANY("preferences-too-many") = "An account keeps { $most } bytes of preferences at most.";
}

const MAX_BYTES: usize = 16_384;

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
