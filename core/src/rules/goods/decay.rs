//! What is left on the ground does not lie there for ever.

use crate::{
    model::{Item, ItemId, ItemPlace, LedgerReason},
    protocol::Outcome,
    rules::land::houses,
    world::{StoredTimer, World},
};

pub(super) const DECAY: StoredTimer = StoredTimer::on_item("decay", run_timer);

/// Gives an item that has moved or grown its full time.
pub(super) fn restart(world: &mut World, id: ItemId) -> Outcome {
    if is_exposed(world, world.item(id)?) {
        let span = world.settings().ultima.goods.decay_minutes.duration();
        world.set_timer(id, &DECAY, world.now() + span);
    } else {
        world.cancel_timer(id, &DECAY);
    }
    Ok(())
}

fn is_exposed(world: &World, item: &Item) -> bool {
    let has_own_timer = item.details().corpse.is_some();
    matches!(item.place, ItemPlace::Ground(_)) && world.is_movable(item) && !lasts(world, item.id) && !has_own_timer
}

fn lasts(world: &World, id: ItemId) -> bool {
    world.item(id).is_ok_and(|item| world.item_template(item).lasting)
}

/// What lasts falls out of a bag that does not.
fn run_timer(world: &mut World, id: ItemId) -> Outcome {
    let item = world.item(id)?;
    if !is_exposed(world, item) || houses::shelters(world, world.position_of(id)?) {
        return Ok(());
    }
    let ground = item.place;
    for inner in world.contents_within(id) {
        if lasts(world, inner) && world.containers_of(inner).last() == Some(id) {
            world.move_item(inner, ground)?;
        }
    }
    world.remove_item(id, LedgerReason::DECAY)
}
