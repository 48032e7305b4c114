//! What the templates put in the world: creatures in their regions, and fixtures.

mod fixtures;
mod regions;

use super::subject::Subject;
use crate::world::World;

pub struct Spawning;

impl Subject for Spawning {
    fn start(&self, world: &mut World) {
        self.reloaded(world);
        regions::keep_filled(world);
    }

    fn reloaded(&self, world: &mut World) {
        if !world.settings().world.empty_field {
            fixtures::settle(world);
        }
    }
}
