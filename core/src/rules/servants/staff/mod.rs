//! The tasks that only staff may give, and their commands.

use super::TaskKind;
use crate::{
    model::MobileId,
    protocol::{Message, Outcome},
    rules::{subject::Subject, verb::Verb},
    world::World,
};

const NO_HOLIDAY_FOOD: Message = Message::new("This world has no holiday food task.");

pub(super) static VERBS: &[Verb] = &[];

/// Hears every fact, start and reload after the servants themselves have.
pub(super) struct StaffTasks;

impl Subject for StaffTasks {}

/// Asked for whenever a task's type is looked up, so types may come and go with the content.
pub(super) fn kinds(_world: &World) -> Vec<Box<dyn TaskKind>> {
    Vec::new()
}

/// `#servant ID xmasfood N`.
pub(super) fn xmasfood(_world: &mut World, _by: MobileId, _servant: MobileId, _group: u32) -> Outcome {
    Err(NO_HOLIDAY_FOOD)
}
