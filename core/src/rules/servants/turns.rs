//! How often an account may ask something of a task that is written in Lua.

use std::time::Duration;

use super::{tasks, visit::ServantVisit};
use crate::{
    model::{Key, words},
    protocol::{Message, Outcome},
    rules::missions::state::MissionGiver,
    world::World,
};

/// Succeeds once in each span for the player's account. The refusal is the rest of the wait.
pub fn take_turn(
    world: &mut World,
    ServantVisit { player, servant }: ServantVisit,
    task: u32,
    span: Duration,
) -> Outcome {
    tasks::find(world, servant, task)?;
    let (key, now) = ((MissionGiver { servant, task }, world.player(player)?.account.clone()), world.now());
    let wait = world.tables.servants.turns.get(&key).map(|next| next.since(now)).unwrap_or_default();
    Message::plain(words::span(wait)).unless(wait.is_zero())?;
    world.tables.servants.turns.insert(key, now + span);
    Ok(())
}

/// The task is gone.
pub(super) fn forget(world: &mut World, task: MissionGiver) {
    let turns = &mut world.tables.servants.turns;
    let own = turns.range((task, Key::default())..).take_while(|((other, _), _)| *other == task);
    for key in own.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
        turns.remove(&key);
    }
}
