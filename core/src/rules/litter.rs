//! Furniture does not decay, but what nobody uses is cleared away in the end, so that the world stays bounded.

use std::time::Duration;

use super::{goods::liquids, module::RuleModule, servants};
use crate::{
    model::{EntityId, Item, ItemId, ItemPlace, Reason},
    protocol::{Failure, Outcome},
    world::{GameEvent, StoredTimer, World},
};

const WEEK: Duration = Duration::from_hours(7 * 24);

/// A thing goes only when two checks in a row find it abandoned, and so never just after it was emptied.
const FIRST_CHECK: StoredTimer = StoredTimer { name: "litter.first", run: |world, thing| check(world, thing, false) };
const LAST_CHECK: StoredTimer = StoredTimer { name: "litter.last", run: |world, thing| check(world, thing, true) };

pub struct Litter;

impl RuleModule for Litter {
    fn timers(&self) -> &'static [StoredTimer] {
        &[FIRST_CHECK, LAST_CHECK]
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        let GameEvent::ItemMoved { item, .. } = *event else { return Ok(()) };
        let is_standing = is_standing_furniture(world, world.item(item)?);
        world.cancel_timer(item, &LAST_CHECK);
        if is_standing {
            world.set_timer(item, &FIRST_CHECK, world.now() + WEEK);
        } else {
            world.cancel_timer(item, &FIRST_CHECK);
        }
        Ok(())
    }
}

/// Contracts, deeds and leases last too, but are blessed.
fn is_standing_furniture(world: &World, item: &Item) -> bool {
    matches!(item.place, ItemPlace::Ground(_))
        && world.content.items.get(&item.template).is_some_and(|it| it.lasting && !it.blessed)
        && world.is_movable(item)
}

fn is_abandoned(world: &World, id: ItemId) -> Outcome<bool> {
    let item = world.item(id)?;
    Ok(is_standing_furniture(world, item)
        && liquids::is_empty(world, id)
        && item.ware().locked_by.is_none()
        && servants::keeper_of(world, id).is_none()
        && servants::plot_at(world, world.position_of(id)?).is_none())
}

fn check(world: &mut World, thing: EntityId, is_last: bool) -> Outcome {
    let id = thing.item().ok_or_else(|| Failure::fault("a litter timer is set on a mobile"))?;
    let is_abandoned = is_abandoned(world, id)?;
    if is_abandoned && is_last {
        return world.remove_item(id, Reason::DECAY);
    }
    world.set_timer(id, if is_abandoned { &LAST_CHECK } else { &FIRST_CHECK }, world.now() + WEEK);
    Ok(())
}
