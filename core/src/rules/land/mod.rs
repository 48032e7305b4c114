//! Who holds which land, what is built on it, and who may go in. Buying, building and losing it is for `housing`.

pub mod houses;
pub mod names;
pub mod plots;
pub mod rights;
pub mod state;

pub use plots::plot_at;
pub use rights::{has_right, is_own_land};

use super::module::RuleModule;
use crate::{
    protocol::Outcome,
    world::{GameEvent, World},
};

pub struct Land;

impl RuleModule for Land {
    fn start(&self, world: &mut World) {
        plots::index_all(world);
        houses::raise_all(world);
    }

    fn reloaded(&self, world: &mut World) {
        houses::raise_all(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Leaving(player) => {
                plots::note_seen(world, player);
                Ok(())
            }
            GameEvent::Entered(id) | GameEvent::Travelled { traveller: id, .. } => {
                rights::show_out_if_unwelcome(world, id)
            }
            _ => Ok(()),
        }
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for plot in world.tables.land.plots.values() {
            if world.item(plot.title).is_err() {
                faults.push(format!("{} has no deed or lease", plot.name()));
            }
        }
    }
}
