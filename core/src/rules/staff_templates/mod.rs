//! The spawns and missions that staff write in the game. They are stored with the world as entries of TOML, and read
//! by the loaders that read the files: when they are saved, at each start and at each reload.

mod files;
mod in_force;
pub mod state;

use std::sync::Arc;

pub use files::TemplateFile;
pub use in_force::{SpawnsInForce, mission, missions};
use state::{StaffEntry, TemplateId};

use super::module::RuleModule;
use crate::{
    content::{self, ContentError, ContentFile, ContentResult},
    model::MobileId,
    protocol::Outcome,
    world::World,
};

crate::messages! {
    TOO_MANY("staff-templates-too-many") =
        "Staff can keep { $most } spawners and missions in a world. Remove one first.";
    WRONG("staff-templates-wrong") = "Nothing is changed.\n{ $fault }";
    SET_ASIDE("staff-templates-set-aside") =
        "{ $name }, which staff wrote, no longer fits the files. It is kept, and not used until it does.\n{ $fault }";
}

const MAX_ENTRIES: usize = 200;

pub struct StaffTemplateRules;

impl RuleModule for StaffTemplateRules {
    fn start(&self, world: &mut World) {
        self.reloaded(world);
    }

    fn reloaded(&self, world: &mut World) {
        world.staff_templates = Arc::default();
        for (id, entry) in world.tables.staff_templates.entries.clone() {
            if let Err(fault) = put_in_force(world, &id, &entry) {
                let warning = SET_ASIDE.with("name", id.key()).with("fault", fault);
                tracing::warn!("{warning}");
                world.tell_staff(&warning);
            }
        }
    }
}

pub fn entries(world: &World) -> impl Iterator<Item = (&TemplateId, &StaffEntry)> {
    world.tables.staff_templates.entries.iter()
}

pub fn entry<'a>(world: &'a World, id: &TemplateId) -> Option<&'a StaffEntry> {
    world.tables.staff_templates.entries.get(id)
}

/// False of an entry that names something which the files no longer have.
pub fn is_in_force(world: &World, id: &TemplateId) -> bool {
    match id {
        TemplateId::Spawn(..) => world.staff_templates.spawns.contains_key(&id.key()),
        TemplateId::Mission(name) => world.staff_templates.missions.contains_key(name),
    }
}

/// Checks an entry as a file's would be, and then uses it and keeps it.
pub fn save(world: &mut World, by: MobileId, id: &TemplateId, entry: StaffEntry) -> Outcome {
    let entries = &world.tables.staff_templates.entries;
    TOO_MANY.with("most", MAX_ENTRIES).when(entries.len() >= MAX_ENTRIES && !entries.contains_key(id))?;
    put_in_force(world, id, &entry).map_err(|fault| WRONG.with("fault", fault))?;
    let (by, keys) = (world.definite_name(by), toml::Value::from(entry.keys.clone()));
    tracing::info!(target: "audit", allowed = true, "{by} saves {}: {keys}", id.key());
    world.tables.staff_templates.entries.insert(id.clone(), entry);
    Ok(())
}

/// Whatever the files have under that id is in force again.
pub fn forget(world: &mut World, id: &TemplateId) {
    world.tables.staff_templates.entries.remove(id);
    let templates = Arc::make_mut(&mut world.staff_templates);
    match id {
        TemplateId::Spawn(..) => drop(templates.spawns.shift_remove(&id.key())),
        TemplateId::Mission(name) => drop(templates.missions.shift_remove(name)),
    }
}

/// The keys of the spawn that the files have under that id.
pub fn keys_in_files(world: &World, id: &TemplateId) -> Option<toml::Table> {
    toml::Table::try_from(world.content.spawns.get(&id.key())?).ok()
}

fn put_in_force(world: &mut World, id: &TemplateId, entry: &StaffEntry) -> ContentResult<()> {
    let mut keys = toml::Table::new();
    if entry.amends {
        keys = keys_in_files(world, id).ok_or_else(|| ContentError::general("the spawn that it amends is gone"))?;
    }
    keys.extend(entry.keys.clone());
    let source = ContentFile::new(&id.key(), &TemplateFile::of(id, &StaffEntry { keys, amends: false }).text);
    let (files, templates) = (&world.content, Arc::make_mut(&mut world.staff_templates));
    // Sorted, so that the order is the same after a restart.
    match id {
        TemplateId::Spawn(facet, _) => {
            let spawn = content::spawns::read_one(source, *facet, &files.npc_lists, files)?;
            templates.spawns.insert_sorted(id.key(), spawn);
        }
        TemplateId::Mission(name) => {
            templates.missions.insert_sorted(name.clone(), content::missions::read_one(source, files)?);
        }
    }
    Ok(())
}
