//! Kingdoms: allegiance, offices, budgets and the history.

mod allegiance;
mod almanac;
pub mod applications;
pub mod budgets;
mod election;
pub mod history;
mod offices;
mod realms;

pub use allegiance::{named, offer_oath};
pub use realms::{name, nearest, of, pay_in};

use super::{subject::Subject, verb::Verb};
use crate::{
    protocol::Outcome,
    world::{Fact, World},
};

pub struct Kingdoms;

impl Subject for Kingdoms {
    fn verbs(&self) -> Vec<&'static Verb> {
        [allegiance::VERBS, applications::VERBS, history::VERBS].into_iter().flatten().collect()
    }

    fn start(&self, world: &mut World) {
        election::ELECTION.keep(world);
        budgets::NEW_YEAR.keep(world);
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::CharacterCreated(player) => budgets::forgo_sleep_bonus(world, player),
            Fact::Entered(player) => offices::seat(world, player).and(budgets::grant_sleep_bonus(world, player)),
            Fact::Removed(ref gone) => {
                gone.player.iter().for_each(|player| offices::give_up(world, gone.id, &player.account));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        let books = &world.books.kingdoms;
        let applicants = books.applications.values().map(|it| it.character);
        for named in applicants.chain(books.officials.values().map(|it| it.character)) {
            if world.player(named).is_err() {
                faults.push(format!("the applicant or official {named} is no character"));
            }
        }
    }
}
