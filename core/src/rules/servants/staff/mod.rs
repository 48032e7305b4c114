//! The tasks that only staff may give, and those that are written in Lua.

mod mission;
mod office;
mod priest;
mod scripted;
mod vendor;

pub(super) use scripted::xmasfood;
pub(super) use vendor::VERBS;

use super::TaskKind;
use crate::world::World;

/// Asked for whenever a task's type is looked up, so types may come and go with the content.
pub(super) fn kinds(world: &World) -> Vec<Box<dyn TaskKind>> {
    let own: [Box<dyn TaskKind>; _] = [
        Box::new(vendor::Vendor),
        Box::new(mission::StartMission),
        Box::new(office::Applications),
        Box::new(priest::Convert),
        Box::new(priest::Initiate),
    ];
    own.into_iter().chain(scripted::kinds(world)).collect()
}
