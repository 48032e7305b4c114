//! Walking and travel.

mod approach;
mod routes;
mod steps;
mod surroundings;
mod travel;

pub use approach::{Progress, approach, step_creature, stroll};
pub use routes::walk_to;
pub use travel::{spot_beside, travel};

use super::{subject::Subject, verb::Verb};
use crate::{
    model::MobileId,
    protocol::{Command, Outcome},
    world::{Fact, World},
};

pub use routes::{place_named, walk_line};

pub struct Movement;

impl Subject for Movement {
    fn verbs(&self) -> Vec<&'static Verb> {
        routes::VERBS.iter().collect()
    }

    fn start(&self, world: &mut World) {
        surroundings::keep_light_current(world);
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::Entered(player) | Fact::Stepped { player, .. } | Fact::Travelled { traveller: player, .. } => {
                surroundings::look_about(world, player)
            }
            _ => Ok(()),
        }
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::Step { direction, running } => steps::step(world, player, direction, running),
            Command::WalkTo(goal) => walk_to(world, player, goal, 0),
            Command::Halt => {
                world.end_activity(player);
                Ok(())
            }
            _ => return None,
        })
    }

    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        stroll(world, creature).is_ok()
    }
}
