//! The dungeons that have a boss, their loot, and a tamer's way to them.

mod bosses;
mod career;
mod fighting;
mod gear;
mod pace;
mod tamer;

use liegeward_core::model::MobileId;

use crate::{inspect::mobile, town::Town};

/// The creatures of that template within 30 tiles.
fn near(town: &Town, player: MobileId, template: &str) -> Vec<MobileId> {
    let world = town.world();
    world.mobiles_where(world.position_of(player).unwrap(), 30, |it| it.template == template)
}
