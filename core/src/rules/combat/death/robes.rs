//! The shroud that a ghost wears, and the robe that it is raised in.

use crate::{
    model::{ItemPlace, Layer, LedgerReason, MobileId},
    protocol::Outcome,
    rules::creation,
    world::World,
};

pub(super) const SHROUD: &str = "death_shroud";
pub(super) const DEATH_ROBE: &str = "death_robe";

/// A robe of the player's own goes into the pack.
pub(super) fn put_on(world: &mut World, id: MobileId, robe: &str) -> Outcome {
    let robe = creation::item(world, robe, 1)?;
    if let Some(own) = world.worn_on(id, Layer::Robe) {
        let pack = creation::backpack(world, id)?;
        world.move_item(own, ItemPlace::Inside(pack, None))?;
    }
    world.add_item(robe, ItemPlace::Worn(id, Layer::Robe), LedgerReason::DEATH).map(drop)
}

pub(super) fn take_off(world: &mut World, id: MobileId, robe: &str) -> Outcome {
    let worn = world.worn_on(id, Layer::Robe).filter(|&worn| world.item(worn).is_ok_and(|it| it.template == robe));
    if let Some(worn) = worn {
        world.remove_item(worn, LedgerReason::DEATH)?;
    }
    Ok(())
}
