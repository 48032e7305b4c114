//! The deities' altars.

use crate::{
    content::faith::Deity,
    model::{ItemId, Key, MobileId},
    world::World,
};

/// How near an altar must be, in tiles.
pub(super) fn altar_range(world: &World) -> u16 {
    world.content.settings.ultima.faith.altar_range.0 as u16
}

pub(super) fn altar_of(world: &World, item: ItemId) -> Option<(&Key, &Deity)> {
    let template = &world.item(item).ok()?.template;
    world.content.faith.deities.iter().find(|(_, deity)| deity.altar == *template)
}

/// With no deity, any altar will do.
pub(super) fn is_near_altar(world: &World, player: MobileId, of: Option<&Key>) -> bool {
    let near = world.position_of(player).map(|here| world.items_near(here, altar_range(world))).unwrap_or_default();
    near.into_iter().filter_map(|item| altar_of(world, item)).any(|(id, _)| of.is_none_or(|of| of == id))
}
