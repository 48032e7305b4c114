//! What tests of many parts read from a town's world.

use liegeward_core::{
    model::{Mobile, MobileId, Notoriety},
    rules::goods,
};

use crate::town::Town;

pub fn mobile(town: &Town, id: MobileId) -> Mobile {
    town.world().mobile(id).unwrap().clone()
}

pub fn exists(town: &Town, id: MobileId) -> bool {
    town.world().exists(id.into())
}

pub fn count(town: &Town, id: MobileId, template: &str) -> u64 {
    goods::count(&town.world(), id, template)
}

pub fn distance(town: &Town, one: MobileId, other: MobileId) -> u16 {
    mobile(town, one).position.distance(mobile(town, other).position)
}

pub fn colour(town: &Town, viewer: MobileId, subject: MobileId) -> Notoriety {
    town.world().notoriety(Some(viewer), &mobile(town, subject))
}
