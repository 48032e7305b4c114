//! Staff commands that belong to no other rule module.

pub mod deleted;
pub mod economy;
mod people;
mod properties;
mod things;

use super::{module::RuleModule, verb::Verb};
use crate::{
    model::EntityId,
    protocol::{Outcome, Report},
    world::{StoredTimer, World},
};

pub struct Staff;

impl RuleModule for Staff {
    fn verbs(&self) -> Vec<&'static Verb> {
        things::VERBS.iter().chain(people::VERBS).chain(deleted::VERBS).chain(economy::VERBS).collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[deleted::ERASE]
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        (name == "economy").then(|| economy::overview(world))
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        properties::set(world, thing, property, value)
    }
}
