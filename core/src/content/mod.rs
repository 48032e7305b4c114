//! Templates and settings: everything that a shard can change without Rust.

mod catalogue;
mod error;
pub mod fixtures;
mod grid;
mod hooks;
pub mod items;
pub mod maps;
mod messages;
pub mod mobiles;
pub mod places;
pub mod professions;
pub mod settings;
mod sources;
pub mod spawns;
pub mod taming;
pub mod tasks;

// The data of each subject of the rules.
pub mod combat;
pub mod faith;
pub mod goods;
pub mod kingdoms;
pub mod magic;
pub mod market;
pub mod missions;
pub mod servants;

use std::sync::Arc;

pub use catalogue::{Catalogue, Entry};
pub use error::{ContentError, ContentResult};
pub use settings::Settings;
pub use sources::{Source, Sources};

use crate::{messages::Catalog, model::terrain::Terrain};

pub struct Content {
    pub settings: Settings,
    pub terrain: Arc<Terrain>,
    /// A UO installation's terrain, if the world stands on one.
    pub installed: Option<Arc<Terrain>>,
    pub messages: Arc<Catalog>,
    /// The Lua files.
    pub scripts: Sources,
    /// Faults that stop nothing, for the log.
    pub warnings: Vec<ContentError>,

    pub basics: BaseTemplates,
    pub taming: taming::Taming,
    pub professions: Catalogue<professions::Profession>,
    pub spawns: Catalogue<spawns::Spawn>,
    pub fixtures: Catalogue<fixtures::Fixture>,

    pub combat: combat::Data,
    pub goods: goods::Data,
    pub magic: magic::Data,
    pub kingdoms: kingdoms::Data,
    pub faith: faith::Data,
    pub missions: missions::Data,
    pub market: market::Data,
    pub servants: servants::Data,
    pub tasks: Catalogue<tasks::ScriptedTask>,
}

/// The templates that all other content refers to. `Content` derefs to them.
pub struct BaseTemplates {
    pub items: items::Items,
    pub mobiles: mobiles::Mobiles,
    pub places: places::Places,
}

impl std::ops::Deref for Content {
    type Target = BaseTemplates;
    fn deref(&self) -> &BaseTemplates {
        &self.basics
    }
}

impl Content {
    pub fn load(sources: &Sources, settings: Settings, installed: Option<Arc<Terrain>>) -> ContentResult<Content> {
        let sources = &sources.without_folder(if installed.is_some() { "builtin" } else { "uo" });
        let items = items::Items::load(sources)?;
        let mut warnings = hooks::warnings(sources);
        let mobiles = mobiles::Mobiles::load(sources, &items, &mut warnings)?;
        let mut places = places::Places::load(sources)?;
        let terrain = match &installed {
            Some(installed) => Terrain::new(Box::new(installed.clone())),
            None if settings.world.empty_field => Terrain::flat(),
            None => maps::build(sources)?,
        };
        let terrain = places.sandbox().iter().copied().fold(terrain, Terrain::with_flat_patch);
        places.settle(&terrain);
        let basics = BaseTemplates { items, mobiles, places };
        Ok(Content {
            installed,
            messages: Arc::new(messages::load(sources, &settings, &mut warnings)?),
            scripts: sources.only("scripts/", ".lua"),
            taming: taming::Taming::load(sources, &basics, &mut warnings)?,
            professions: professions::load(sources, &basics)?,
            spawns: spawns::load(sources, &basics)?,
            fixtures: fixtures::load(sources, &basics, &terrain)?,
            combat: combat::Data::load(sources, &basics)?,
            goods: goods::Data::load(sources, &basics, &mut warnings)?,
            magic: magic::Data::load(sources, &basics)?,
            kingdoms: kingdoms::Data::load(sources, &basics)?,
            faith: faith::Data::load(sources, &basics)?,
            missions: missions::Data::load(sources, &basics)?,
            market: market::Data::load(sources, &basics)?,
            servants: servants::Data::load(sources, &basics)?,
            tasks: tasks::load(sources, &basics)?,
            terrain: Arc::new(terrain),
            settings,
            basics,
            warnings: warnings.into_iter().chain(sources.unread()).collect(),
        })
    }
}
