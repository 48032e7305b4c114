//! Guilds. Other rules ask [`membership`] and [`rank_in`], and [`holder_of`] for what a guild holds.

mod commands;
mod diplomacy;
mod founding;
mod holdings;
mod members;
mod records;
mod reports;
pub mod state;
mod talk;
mod treasury;

pub use holdings::{hold, holder_of, let_go};
pub use records::{membership, rank_in, tell_members};

use super::{module::RuleModule, verb::Verb};
use crate::{
    model::EntityId,
    protocol::{Message, Outcome},
    world::{GameEvent, World},
};

pub struct Guilds;

impl RuleModule for Guilds {
    fn verbs(&self) -> Vec<&'static Verb> {
        commands::VERBS.iter().collect()
    }

    fn start(&self, world: &mut World) {
        records::mark_members(world);
        records::index_all(world);
        diplomacy::schedule_wars(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::Entered(player) => talk::show_news(world, *player),
            GameEvent::Removed(mobile) => {
                world.tables.guilds.holdings.remove(&EntityId::from(mobile.id));
                members::character_deleted(world, mobile)?;
            }
            GameEvent::ItemRemoved(item) => {
                world.tables.guilds.holdings.remove(&EntityId::from(item.id));
            }
            _ => {}
        }
        Ok(())
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        lines.extend(reports::describe(world, thing));
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        records::audit(world, faults);
    }
}
