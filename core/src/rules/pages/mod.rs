//! Pages: a player calls the staff, and the call waits in a queue until it is answered.

mod calling;
mod queue;
pub mod state;

use super::{module::RuleModule, verb::Verb};
use crate::{
    protocol::{Outcome, Report},
    world::{GameEvent, World},
};

pub struct Pages;

impl RuleModule for Pages {
    fn verbs(&self) -> Vec<&'static Verb> {
        calling::VERBS.iter().chain(queue::VERBS).collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::Entered(player) => queue::remind(world, *player),
            GameEvent::Removed(mobile) => calling::drop_page_of(world, mobile),
            _ => {}
        }
        Ok(())
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        (name == "pages").then(|| queue::overview(world))
    }
}
