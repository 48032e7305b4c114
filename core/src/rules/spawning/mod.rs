//! What the templates put in the world: creatures in their regions, fixtures, and the doors of an installed map.

mod doors;
mod doorways;
mod fixtures;
mod on_demand;
mod regions;
mod reservations;
pub mod state;
mod strays;

pub use fixtures::add_stand_in;
pub use regions::{population, restock};
pub use reservations::{check_not_reserved, reserve};
pub use strays::{is_astray, set_loose};

use super::module::RuleModule;
use crate::{
    protocol::Outcome,
    world::{GameEvent, StoredTimer, World},
};

pub struct Spawning;

impl RuleModule for Spawning {
    fn timers(&self) -> &'static [StoredTimer] {
        &[strays::WANDER_OFF]
    }

    fn start(&self, world: &mut World) {
        self.reloaded(world);
        regions::keep_filled(world);
        strays::keep_searching(world, 0);
    }

    fn reloaded(&self, world: &mut World) {
        if !world.settings().world.empty_field {
            fixtures::update_all(world);
            doors::review(world);
            regions::review(world);
        }
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Entered(player)
            | GameEvent::Stepped { player, .. }
            | GameEvent::Travelled { traveller: player, .. } => doors::hang_near(world, player),
            GameEvent::ClusterUp if !world.settings().world.empty_field => {
                fixtures::place(world, |fixture| fixture.in_cluster_only);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
