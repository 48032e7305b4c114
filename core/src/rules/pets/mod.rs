//! Pets: taming, orders, loyalty, stables and mounts.

use super::subject::Subject;

pub struct Pets;

impl Subject for Pets {}

use crate::{
    model::{Mobile, MobileId},
    protocol::{FollowerRow, Outcome},
    world::World,
};

pub fn roster(_: &World, _: MobileId) -> Vec<FollowerRow> {
    Vec::new()
}

pub fn may_rename(_: &World, _: MobileId, _: &Mobile) -> Outcome {
    Err(super::refusals::SILENT)
}
