//! What a servant can be told to do: a file for each type of task, behind one trait.

pub(super) mod announce;
mod bartender;
pub(super) mod counter;
pub(super) mod data;
mod kind;
pub(super) mod merchant;
mod message;
mod mission;
mod office;
mod priest;
mod scripted;
pub(super) mod vendor;
mod waiter;

pub use data::{find, holders};
pub use kind::TaskKind;

use super::records::record;
use crate::{model::MobileId, protocol::Outcome, rules::servants::state::Task, world::World};

crate::messages! {
    UNKNOWN("servants-unknown") = "There is no type of task called \"{ $name }\".";
}

/// Every type, in the order in which they are offered. Those in Lua come and go with the content.
pub fn kinds(world: &World) -> Vec<Box<dyn TaskKind>> {
    let own: [Box<dyn TaskKind>; _] = [
        Box::new(announce::Announce),
        Box::new(message::Reply),
        Box::new(bartender::Bartender),
        Box::new(waiter::Waiter),
        Box::new(merchant::Merchant),
        Box::new(vendor::Vendor),
        Box::new(mission::StartMission),
        Box::new(office::Applications),
        Box::new(priest::Convert),
        Box::new(priest::Initiate),
    ];
    own.into_iter().chain(scripted::kinds(world)).collect()
}

pub fn kind(world: &World, name: &str) -> Outcome<Box<dyn TaskKind>> {
    kinds(world).into_iter().find(|kind| kind.listing().name == name).ok_or_else(|| UNKNOWN.with("name", name).into())
}

/// A servant's tasks with their types. One whose type is unknown rests, and costs and weighs nothing.
pub fn known(world: &World, servant: MobileId) -> Vec<(Box<dyn TaskKind>, Task)> {
    let tasks = record(world, servant).into_iter().flat_map(|it| &it.tasks);
    tasks.filter_map(|task| Some((kind(world, &task.kind).ok()?, task.clone()))).collect()
}

pub fn describe(world: &World, task: &Task) -> String {
    kind(world, &task.kind).map_or_else(|_| format!("{} (unknown)", task.kind), |kind| kind.describe(world, task))
}
