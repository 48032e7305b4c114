//! Food, resources, recipes and shops.

mod margins;
mod recipes;
mod resources;
mod shops;

pub use recipes::Recipe;
pub use resources::{Carcass, Resource, Yield};
use serde::Deserialize;
pub use shops::{Offer, Shop, Stock};

use super::{BaseTemplates, Catalogue, ContentError, ContentResult, Entry, Sources, items::Items};

/// The kind of the item templates that describe what is in a vessel.
pub const LIQUID: &str = "liquid";
/// The liquid of wells, rivers and the sea. It is free.
pub const WATER: &str = "water";

/// The `food` of an item template: what one portion does, or one draught of a liquid.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Food {
    /// The percent of a stomach that it fills.
    pub nutrition: u8,
    /// Of its recipe, from 0 for raw food to 10.
    pub complexity: u8,
    /// The percent of a thirst that it slakes.
    pub quench: u8,
    /// The drunkenness that it adds.
    pub alcohol: u8,
}

pub struct Data {
    pub recipes: Vec<Recipe>,
    pub resources: Catalogue<Resource>,
    /// By mobile template.
    pub carcasses: Catalogue<Carcass>,
    pub shops: Catalogue<Shop>,
}

impl Data {
    pub(super) fn load(
        sources: &Sources,
        basics: &BaseTemplates,
        warnings: &mut Vec<ContentError>,
    ) -> ContentResult<Data> {
        let data = Data {
            recipes: recipes::load(sources, &basics.items)?,
            resources: resources::load(sources, basics)?,
            carcasses: resources::load_carcasses(sources, basics)?,
            shops: shops::load(sources, basics, warnings)?,
        };
        let gains = data.gold_from_nothing(&basics.items).into_iter();
        warnings.extend(gains.map(|gain| ContentError::general(format!("the shops make gold from nothing: {gain}"))));
        Ok(data)
    }

    /// The difficulty of the easiest recipe for an item template, if any makes it.
    pub fn difficulty(&self, template: &str) -> Option<u8> {
        self.recipes.iter().filter(|recipe| recipe.makes == template).map(|recipe| recipe.difficulty).min()
    }
}

/// The item templates that have this id or are of this kind.
pub fn meant_by<'a>(items: &'a Items, name: &'a str) -> impl Iterator<Item = &'a str> {
    items.iter().filter(move |(id, item)| *id == name || item.is(name)).map(|(id, _)| id.as_str())
}

fn refer_to_id_or_kind<T>(entry: &Entry<T>, name: &str, items: &Items) -> ContentResult<()> {
    if items.contains_key(name) || meant_by(items, name).next().is_some() {
        return Ok(());
    }
    entry.refer("item or kind of item", name, items).map(drop)
}
