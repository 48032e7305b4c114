//! What a world event has put in the world, and clearing it away. Nothing that has become a player's is taken.

use std::time::Duration;

use super::state::Belongings;
use crate::{
    model::{EntityId, ItemId, ItemPlace, Key, LedgerReason, MobileId, Position},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    pub(super) NOT_RUNNING("event-not-running") = "The event { $event } is not running.";
    TOO_MANY("event-too-many-things") = "An event can have { $most } things at once.";
    NOT_LOOSE("event-thing-is-owned") = "An event can adopt only a wild creature, or an item that nobody carries.";
}

const MAX_THINGS: usize = 1000;
/// The most that are cleared away in one go.
const BATCH: usize = 20;

/// Has the thing, and all that is in it now, removed when the event stops.
pub fn adopt(world: &mut World, event: &str, thing: EntityId) -> Outcome {
    let mut items = Vec::new();
    match thing {
        EntityId::Mobile(id) => NOT_LOOSE.unless(is_wild(world, world.mobile(id)?.id))?,
        EntityId::Item(id) => {
            NOT_LOOSE.when(world.holder(id).is_some())?;
            for item in world.contents_within(id).into_iter().chain([id]) {
                items.push((item, (world.position_of(item)?, world.item(item)?.amount)));
            }
        }
    }
    let own = world.tables.schedules.running.get_mut(event).ok_or_else(|| NOT_RUNNING.with("event", event))?;
    let count = own.creatures.len() + own.items.len() + items.len().max(1);
    TOO_MANY.with("most", MAX_THINGS).when(count > MAX_THINGS)?;
    own.creatures.extend(thing.mobile());
    own.items.extend(items);
    Ok(())
}

/// Those that are alive and wild, oldest first.
pub fn creatures(world: &World, event: &str) -> Vec<MobileId> {
    let own = world.tables.schedules.running.get(event).into_iter().flat_map(|own| &own.creatures);
    own.copied().filter(|&creature| is_wild(world, creature)).collect()
}

/// Returns the event that had it.
pub(super) fn forget(world: &mut World, thing: EntityId) -> Option<Key> {
    let running = &mut world.tables.schedules.running;
    let has_it = |own: &Belongings| match thing {
        EntityId::Mobile(id) => own.creatures.contains(&id),
        EntityId::Item(id) => own.items.contains_key(&id),
    };
    let event = running.iter().find(|(_, own)| has_it(own))?.0.clone();
    let own = running.get_mut(&event)?;
    match thing {
        EntityId::Mobile(id) => drop(own.creatures.remove(&id)),
        EntityId::Item(id) => drop(own.items.remove(&id)),
    }
    Some(event)
}

pub(super) fn give_up(world: &mut World, event: Key, own: Belongings) {
    let leftovers = world.tables.schedules.leftovers.get_or_default(event);
    leftovers.creatures.extend(own.creatures);
    leftovers.items.extend(own.items);
    world.then(clear_away);
}

/// A batch now, and the rest between other work.
pub(super) fn clear_away(world: &mut World) {
    for _ in 0..BATCH {
        let leftovers = &mut world.tables.schedules.leftovers;
        let Some(event) = leftovers.keys().next().cloned() else { return };
        let own = leftovers.get_or_default(event.clone());
        let removed = if let Some(creature) = own.creatures.pop_last() {
            if is_wild(world, creature) { world.remove_mobile(creature, LedgerReason::SCRIPTS) } else { Ok(()) }
        } else if let Some((item, (at, amount))) = own.items.pop_last() {
            remove_if_untouched(world, item, at, amount)
        } else {
            leftovers.remove(&event);
            Ok(())
        };
        world.expect_success("clearing away after an event", removed);
    }
    world.after(Duration::ZERO, |world| {
        clear_away(world);
        Ok(())
    });
}

fn is_wild(world: &World, id: MobileId) -> bool {
    world.present(id).is_ok_and(|mobile| !mobile.is_player() && mobile.service.is_none())
}

/// What is in it falls to the ground. Any of that which is the event's goes in its turn.
fn remove_if_untouched(world: &mut World, id: ItemId, at: Position, amount: u32) -> Outcome {
    let item = world.item(id)?;
    if world.holder(id).is_some() || world.position_of(id)? != at || item.amount > amount {
        return Ok(());
    }
    for inner in item.contents.clone() {
        world.move_item(inner, ItemPlace::Ground(at))?;
    }
    world.remove_item(id, LedgerReason::SCRIPTS)
}
