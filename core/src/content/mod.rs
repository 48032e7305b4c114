//! Templates and settings: everything that a shard can change without Rust.
//!
//! Each module imports only those above it in this list, and none imports `Content`.

// Reading files.
mod error;

mod sources;

mod grid;
mod hooks;
pub mod settings;
mod template_map;

mod messages;

// What the other templates refer to.
pub mod items;
pub mod maps;
pub mod mobiles;
pub mod places;

mod base;

// The templates of each rule module.
pub mod combat;
pub mod faith;
pub mod fixtures;
pub mod goods;
pub mod kingdoms;
pub mod magic;
pub mod market;
pub mod missions;
pub mod professions;
pub mod servants;
pub mod spawns;
pub mod taming;
pub mod tasks;

use std::sync::Arc;

pub use base::BaseTemplates;
pub use error::{ContentError, ContentResult};
pub use settings::Settings;
pub use sources::{Source, Sources};
pub use template_map::{TemplateEntry, TemplateMap};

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

    pub base: BaseTemplates,
    pub taming: taming::TamingTemplates,
    pub professions: TemplateMap<professions::Profession>,
    pub spawns: TemplateMap<spawns::Spawn>,
    pub fixtures: TemplateMap<fixtures::Fixture>,

    pub combat: combat::CombatTemplates,
    pub goods: goods::GoodsTemplates,
    pub magic: magic::SpellTemplates,
    pub kingdoms: kingdoms::KingdomTemplates,
    pub faith: faith::FaithTemplates,
    pub missions: missions::MissionTemplates,
    pub market: market::MarketTemplates,
    pub servants: servants::LandTemplates,
    pub tasks: TemplateMap<tasks::ScriptedTask>,
}

impl std::ops::Deref for Content {
    type Target = BaseTemplates;
    fn deref(&self) -> &BaseTemplates {
        &self.base
    }
}

impl Content {
    pub fn load(sources: &Sources, settings: Settings, installed: Option<Arc<Terrain>>) -> ContentResult<Content> {
        let sources = &sources.without_folder(if installed.is_some() { "builtin" } else { "uo" });
        let items = items::ItemTemplates::load(sources)?;
        let mut warnings = hooks::warnings(sources);
        let mobiles = mobiles::MobileTemplates::load(sources, &items, &mut warnings)?;
        let mut places = places::Places::load(sources)?;
        let terrain = match &installed {
            Some(installed) => Terrain::new(Box::new(installed.clone())),
            None if settings.world.empty_field => Terrain::flat(),
            None => maps::build(sources)?,
        };
        let terrain = places.sandbox().iter().copied().fold(terrain, Terrain::with_flat_patch);
        places.settle(&terrain);
        let base = BaseTemplates { items, mobiles, places };
        Ok(Content {
            installed,
            messages: Arc::new(messages::load(sources, &settings, &mut warnings)?),
            scripts: sources.only("scripts/", ".lua"),
            taming: taming::TamingTemplates::load(sources, &base, &mut warnings)?,
            professions: professions::load(sources, &base)?,
            spawns: spawns::load(sources, &base)?,
            fixtures: fixtures::load(sources, &base, &terrain)?,
            combat: combat::CombatTemplates::load(sources, &base)?,
            goods: goods::GoodsTemplates::load(sources, &base, &mut warnings)?,
            magic: magic::SpellTemplates::load(sources, &base)?,
            kingdoms: kingdoms::KingdomTemplates::load(sources, &base)?,
            faith: faith::FaithTemplates::load(sources, &base)?,
            missions: missions::MissionTemplates::load(sources, &base)?,
            market: market::MarketTemplates::load(sources, &base)?,
            servants: servants::LandTemplates::load(sources, &base)?,
            tasks: tasks::load(sources, &base)?,
            terrain: Arc::new(terrain),
            settings,
            base,
            warnings: warnings.into_iter().chain(sources.unread()).collect(),
        })
    }
}
