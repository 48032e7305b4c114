//! Staff commands that belong to no other rule module.

mod acting;
pub mod deleted;
mod drafts;
pub mod economy;
mod events;
pub mod export;
mod mission_drafts;
mod missions;
mod people;
mod properties;
pub mod realms;
mod spawners;
mod task_values;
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
        let upkeep = [things::VERBS, people::VERBS, deleted::VERBS, economy::VERBS];
        let authoring =
            [spawners::VERBS, missions::VERBS, events::VERBS, export::VERBS, task_values::VERBS, acting::VERBS];
        upkeep.into_iter().chain(authoring).flatten().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[deleted::ERASE]
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        match name {
            "economy" => Some(economy::overview(world)),
            "realms" => Some(realms::overview(world)),
            _ => None,
        }
    }

    fn set(&self, world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
        properties::set(world, thing, property, value)
    }
}
