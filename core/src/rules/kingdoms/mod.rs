//! Kingdoms: allegiance, offices, budgets and the history.

mod allegiance;
mod almanac;
pub mod budgets;
mod election;
pub mod history;
pub mod offices;

pub use allegiance::{named, offer_oath};

use super::{subject::Subject, verb::Verb};
use crate::{
    model::{Gold, Key, MobileId, Position},
    protocol::Outcome,
    world::{Fact, World},
};

pub struct Kingdoms;

impl Subject for Kingdoms {
    fn verbs(&self) -> Vec<&'static Verb> {
        [allegiance::VERBS, offices::VERBS, history::VERBS].into_iter().flatten().collect()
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

/// The id of the kingdom that a player belongs to.
pub fn of(world: &World, player: MobileId) -> Key {
    let sworn = world.player(player).ok().and_then(|player| player.citizen.kingdom.clone());
    let first = || world.content.kingdoms.kingdoms.iter().find(|(_, it)| it.first).map(|(id, _)| id.clone());
    sworn.or_else(first).unwrap_or_default()
}

/// The kingdom whose capital is nearest.
pub fn nearest(world: &World, at: Position) -> Key {
    let distance = |capital: &Key| world.content.places.get(capital).map(|place| place.on(at.facet).distance(at));
    let nearest = world.content.kingdoms.kingdoms.iter().min_by_key(|(_, kingdom)| distance(&kingdom.capital));
    nearest.map(|(id, _)| id.clone()).unwrap_or_default()
}

pub fn name<'a>(world: &'a World, kingdom: &str) -> &'a str {
    world.content.kingdoms.kingdoms.get(kingdom).map_or("no kingdom", |kingdom| &kingdom.name)
}

pub fn treasury(world: &World, kingdom: &str) -> Gold {
    world.books.kingdoms.treasuries.get(kingdom).copied().unwrap_or_default()
}

/// For a tax or a rent that has been taken from a player.
pub fn pay_in(world: &mut World, kingdom: &str, sum: Gold) {
    let treasury = world.books.kingdoms.treasuries.get_or_default(kingdom.into());
    treasury.0 = treasury.0.saturating_add(sum.0);
}
