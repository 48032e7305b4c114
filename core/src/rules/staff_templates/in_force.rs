//! The spawns and missions that the rules go by: those of the files, under those of the staff.

use std::sync::Arc;

use crate::{
    content::{Content, StaffTemplates, TemplateMap, missions::Mission, spawns::Spawn},
    model::Key,
    world::World,
};

/// It borrows nothing, so it can be read while the world is changed.
pub struct SpawnsInForce {
    files: Arc<Content>,
    staff: Arc<StaffTemplates>,
}

impl SpawnsInForce {
    pub fn of(world: &World) -> SpawnsInForce {
        SpawnsInForce { files: world.content.clone(), staff: world.staff_templates.clone() }
    }

    /// By `<facet>/<id>`.
    pub fn get(&self, region: &str) -> Option<&Spawn> {
        self.staff.spawns.get(region).or_else(|| self.files.spawns.get(region))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Spawn)> {
        overlaid(&self.files.spawns, &self.staff.spawns)
    }
}

pub fn mission<'a>(world: &'a World, id: &str) -> Option<&'a Mission> {
    world.staff_templates.missions.get(id).or_else(|| world.content.missions.missions.get(id))
}

pub fn missions(world: &World) -> impl Iterator<Item = (&Key, &Mission)> {
    overlaid(&world.content.missions.missions, &world.staff_templates.missions)
}

fn overlaid<'a, T>(lower: &'a TemplateMap<T>, upper: &'a TemplateMap<T>) -> impl Iterator<Item = (&'a Key, &'a T)> {
    lower.iter().filter(|(id, _)| !upper.contains_key(*id)).chain(upper)
}
