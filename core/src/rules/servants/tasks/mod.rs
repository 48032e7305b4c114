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
pub(super) mod seller;
pub(super) mod vendor;
mod waiter;

pub use data::{find, holders};
pub use kind::TaskKind;

use super::records::record;
use crate::{
    model::MobileId,
    protocol::{Failure, Message, Outcome},
    rules::servants::state::Task,
    world::World,
};

crate::messages! {
    UNKNOWN("servants-unknown-task-type") = "There is no type of task called \"{ $name }\".";
    UNKNOWN_TASK("servants-unknown-task") = "{ $kind } (unknown)";
}

/// Every type, in the order in which they are offered. Those in Lua come and go with the content.
pub fn kinds(world: &World) -> Vec<Box<dyn TaskKind>> {
    let own: [Box<dyn TaskKind>; _] = [
        Box::new(announce::AnnounceTask),
        Box::new(message::MessageTask),
        Box::new(bartender::BartenderTask),
        Box::new(waiter::WaiterTask),
        Box::new(merchant::MerchantTask),
        Box::new(seller::SellerTask),
        Box::new(vendor::VendorTask),
        Box::new(mission::MissionTask),
        Box::new(office::ApplicationsTask),
        Box::new(priest::ConvertTask),
        Box::new(priest::InitiateTask),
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

pub fn describe(world: &World, task: &Task) -> Message {
    match kind(world, &task.kind) {
        Ok(kind) => kind.describe(world, task),
        Err(_) => UNKNOWN_TASK.with("kind", &task.kind),
    }
}

/// Hands over the goods of a deal that is checked and paid. Nobody is refused now: a failure is a fault in the check.
fn deliver(world: &mut World, hand_over: impl FnOnce(&mut World) -> Outcome) {
    let outcome = hand_over(world).map_err(Failure::fault);
    world.expect_success("delivering a checked deal", outcome);
}
