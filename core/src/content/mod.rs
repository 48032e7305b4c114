//! Templates and settings: everything that a shard can change without Rust.
//!
//! Each module imports only those above it in this list, and none imports `Content`.

// Reading files.
mod error;

mod source;

mod findings;

mod decoding;

mod sources;
mod written;

mod template_entry;

mod grid;
mod hooks;
pub mod span;
mod template_list;
mod template_map;

mod lone_template;

pub mod settings;

mod messages;

// What the other templates refer to.
pub mod items;
pub mod maps;
pub mod mobiles;
pub mod places;

mod base;

// The templates of each rule module.
pub mod combat;
pub mod events;
pub mod faith;
pub mod fixtures;
pub mod goods;
pub mod houses;
pub mod kingdoms;
pub mod magic;
pub mod market;
pub mod missions;
pub mod professions;
pub mod servants;
pub mod skills;
pub mod spawns;
pub mod taming;
pub mod tasks;

pub mod careers;
pub mod shortcuts;

mod staff_templates;

use std::sync::Arc;

pub use base::BaseTemplates;
pub use error::{ContentError, ContentResult};
pub use settings::Settings;
pub use source::ContentFile;
pub use sources::ContentFiles;
pub use staff_templates::StaffTemplates;
pub use template_entry::{TemplateEntry, TemplateMap};

use crate::{messages::Catalog, model::terrain::Terrain};

pub struct Content {
    pub settings: Settings,
    pub terrain: Arc<Terrain>,
    /// A UO installation's terrain, if the world stands on one.
    pub installed: Option<Arc<Terrain>>,
    pub messages: Arc<Catalog>,
    /// The Lua files.
    pub scripts: ContentFiles,
    /// Content that has any is fit only to be checked further.
    pub faults: Vec<ContentError>,
    /// Faults that stop nothing, for the log and for `liegeward check`.
    pub warnings: Vec<ContentError>,

    pub base: BaseTemplates,
    pub taming: taming::TamingTemplates,
    pub careers: careers::CareerTemplates,
    pub professions: TemplateMap<professions::Profession>,
    pub skills: TemplateMap<skills::SkillNote>,
    pub npc_lists: TemplateMap<spawns::NpcList>,
    pub spawns: TemplateMap<spawns::Spawn>,
    pub events: TemplateMap<events::WorldEvent>,
    pub fixtures: TemplateMap<fixtures::Fixture>,
    pub shortcuts: shortcuts::Shortcuts,

    pub combat: combat::CombatTemplates,
    pub goods: goods::GoodsTemplates,
    pub magic: magic::SpellTemplates,
    pub kingdoms: kingdoms::KingdomTemplates,
    pub faith: faith::FaithTemplates,
    pub missions: missions::MissionTemplates,
    pub market: market::MarketTemplates,
    pub servants: servants::LandTemplates,
    pub houses: TemplateMap<houses::HousePlan>,
    pub tasks: TemplateMap<tasks::ScriptedTask>,
}

impl std::ops::Deref for Content {
    type Target = BaseTemplates;
    fn deref(&self) -> &BaseTemplates {
        &self.base
    }
}

impl Content {
    /// The error holds every fault.
    pub fn load(sources: &ContentFiles, settings: Settings, installed: Option<Arc<Terrain>>) -> ContentResult<Content> {
        let content = Content::with_faults(sources, settings, installed);
        ContentError::if_any(&content.faults).map(|()| content)
    }

    /// As much as can be read, with its `faults`.
    pub fn with_faults(sources: &ContentFiles, settings: Settings, installed: Option<Arc<Terrain>>) -> Content {
        let sources = &sources.without_folder(if installed.is_some() { "builtin" } else { "uo" });
        let items = items::ItemTemplates::load(sources);
        for warning in hooks::warnings(sources) {
            sources.warn(warning);
        }
        let mobiles = mobiles::MobileTemplates::load(sources, &items);
        let mut places = places::Places::load(sources);
        let parts = maps::MapParts::open(sources);
        let houses = houses::load(sources, &items, parts.as_ref());
        let terrain = match &installed {
            Some(installed) => Terrain::new(Box::new(installed.clone())),
            None if settings.world.empty_field => Terrain::flat(),
            None => parts.map_or_else(Terrain::flat, |parts| maps::paint(parts, sources)),
        };
        let terrain = places.sandbox().iter().copied().fold(terrain, Terrain::with_flat_patch);
        places.settle(&terrain);
        if installed.is_none() {
            places.warn_of_unreachable(sources);
        }
        let start = &settings.world.start;
        if !places.contains_key(start) && !sources.findings.is_unreadable(start) {
            let cause = template_entry::unknown("place", start, places.keys().map(|id| id.as_str()));
            sources.fault(settings.blame(start, format!("world.start: {cause}")));
        }
        let base = BaseTemplates { items, mobiles, places };
        let taming = taming::TamingTemplates::load(sources, &base);
        let npc_lists = spawns::load_lists(sources, &base);
        let fixtures = fixtures::load(sources, &base, &terrain);
        let content = Content {
            installed,
            messages: Arc::new(messages::load(sources, &settings)),
            scripts: sources.only("scripts/", ".lua"),
            careers: careers::CareerTemplates::load(sources, &taming),
            taming,
            professions: professions::load(sources, &base),
            skills: skills::load(sources),
            spawns: spawns::load(sources, &npc_lists, &base),
            npc_lists,
            events: events::load(sources),
            shortcuts: shortcuts::Shortcuts::find(&base.places, &fixtures),
            fixtures,
            combat: combat::CombatTemplates::load(sources, &base),
            goods: goods::GoodsTemplates::load(sources, &base),
            magic: magic::SpellTemplates::load(sources, &base),
            kingdoms: kingdoms::KingdomTemplates::load(sources, &base),
            faith: faith::FaithTemplates::load(sources, &base),
            missions: missions::MissionTemplates::load(sources, &base),
            market: market::MarketTemplates::load(sources, &base),
            servants: servants::LandTemplates::load(sources, &base),
            houses,
            tasks: tasks::load(sources, &base),
            terrain: Arc::new(terrain),
            settings,
            base,
            faults: Vec::new(),
            warnings: Vec::new(),
        };
        sources.warn_of_unread();
        Content { faults: sources.findings.faults(), warnings: sources.findings.warnings(), ..content }
    }
}
