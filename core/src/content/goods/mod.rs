//! Resources, recipes and shops.

mod kinds;
mod margins;
mod recipes;
mod resources;
mod shops;

pub(super) use kinds::refer_to_id_or_kind;
pub use kinds::{LIQUID, WATER, meant_by};
pub use recipes::Recipe;
pub use resources::{Carcass, GatheringYield, Resource};
pub use shops::{Shop, ShopOffer, ShopProduct};

pub use super::items::Food;
use super::{BaseTemplates, ContentError, ContentFiles, TemplateMap};

pub struct GoodsTemplates {
    pub recipes: Vec<Recipe>,
    pub resources: TemplateMap<Resource>,
    /// By mobile template.
    pub carcasses: TemplateMap<Carcass>,
    pub shops: TemplateMap<Shop>,
}

impl GoodsTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> GoodsTemplates {
        let data = GoodsTemplates {
            recipes: recipes::load(sources, &base.items),
            resources: resources::load(sources, base),
            carcasses: resources::load_carcasses(sources, base),
            shops: shops::load(sources, base),
        };
        for gain in data.gold_from_nothing(&base.items) {
            sources.warn(ContentError::general(format!("the shops make gold from nothing: {gain}")).harmless());
        }
        data
    }

    /// The difficulty of the easiest recipe for an item template, if any makes it.
    pub fn difficulty(&self, template: &str) -> Option<u8> {
        self.recipes.iter().filter(|recipe| recipe.makes == template).map(|recipe| recipe.difficulty).min()
    }
}
