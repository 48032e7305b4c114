//! Kingdoms: allegiance, offices and their decrees, taxes, budgets and the history.

mod allegiance;
mod almanac;
pub mod applications;
pub mod budgets;
mod decrees;
mod election;
pub mod history;
mod offices;
mod records;
pub mod state;
mod taxes;

pub use allegiance::{named, offer_oath};
pub use records::{name, nearest, of};
pub use taxes::tax_percent;

use super::{module::RuleModule, verb::Verb};
use crate::{
    protocol::Outcome,
    world::{GameEvent, World},
};

pub struct Kingdoms;

impl RuleModule for Kingdoms {
    fn verbs(&self) -> Vec<&'static Verb> {
        [allegiance::VERBS, applications::VERBS, decrees::VERBS, history::VERBS].into_iter().flatten().collect()
    }

    fn start(&self, world: &mut World) {
        election::ELECTION.schedule(world);
        budgets::NEW_YEAR.schedule(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::CharacterCreated(player) => budgets::forgo_sleep_bonus(world, player),
            GameEvent::Entered(player) => {
                offices::take_office(world, player)?;
                budgets::grant_sleep_bonus(world, player)
            }
            GameEvent::Removed(ref gone) => {
                if let Some(player) = &gone.player {
                    offices::give_up(world, gone.id, &player.account);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        let tables = &world.tables.kingdoms;
        let applicants = tables.applications.values().map(|it| it.character);
        for named in applicants.chain(tables.officials.values().map(|it| it.character)) {
            if world.player(named).is_err() {
                faults.push(format!("the applicant or official {named} is no character"));
            }
        }
    }
}
