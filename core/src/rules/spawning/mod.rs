//! What the templates put in the world: creatures in their regions, fixtures, and the doors of an installed map.

mod doors;
mod doorways;
mod fixtures;
mod regions;

use super::subject::Subject;
use crate::{
    protocol::Outcome,
    world::{Fact, World},
};

pub struct Spawning;

impl Subject for Spawning {
    fn start(&self, world: &mut World) {
        self.reloaded(world);
        regions::keep_filled(world);
    }

    fn reloaded(&self, world: &mut World) {
        if !world.settings().world.empty_field {
            fixtures::settle(world);
            doors::review(world);
            regions::review(world);
        }
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::Entered(player) | Fact::Stepped { player, .. } | Fact::Travelled { traveller: player, .. } => {
                doors::hang_around(world, player)
            }
            _ => Ok(()),
        }
    }
}
