//! Staff commands that belong to no other rule module.

mod people;
mod properties;
mod things;

use super::{module::RuleModule, verb::Verb};
use crate::{model::EntityId, protocol::Outcome, world::World};

pub struct Staff;

impl RuleModule for Staff {
    fn verbs(&self) -> Vec<&'static Verb> {
        things::VERBS.iter().chain(people::VERBS).collect()
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        properties::set(world, thing, property, value)
    }
}
