//! `[[recipe]]` in `templates/data/recipes*.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kinds::{LIQUID, refer_to_id_or_kind};
use crate::{
    content::{ContentFiles, TemplateEntry, items::ItemTemplates},
    model::{Item, Key, Skill},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// An item template.
    pub makes: Key,
    /// Of a liquid, in grams.
    #[serde(default = "one")]
    pub amount: u32,
    pub skill: Skill,
    /// The least skill that may try it.
    #[serde(default)]
    pub difficulty: u8,
    /// What is used up, by item template or kind. Liquids are in grams.
    pub needs: BTreeMap<Key, u32>,
    /// An item template or kind that must be carried.
    pub tool: Option<Key>,
    /// An item template or kind that must stand close by.
    pub near: Option<Key>,
}

fn one() -> u32 {
    1
}

pub(super) fn load(sources: &ContentFiles, items: &ItemTemplates) -> Vec<Recipe> {
    let recipes = sources.list("templates/data/recipes", "recipe", "makes");
    recipes.into_iter().inspect(|recipe| check(recipe, items)).map(|recipe| recipe.value).collect()
}

fn check(recipe: &TemplateEntry<Recipe>, items: &ItemTemplates) {
    if let Some(product) = recipe.refer("item", &recipe.makes, items) {
        let is_bulk = product.stackable || product.is(LIQUID);
        recipe.ensure(is_bulk || recipe.amount == 1, "amount", "what does not stack is made one at a time");
    }
    recipe.ensure(recipe.difficulty <= 100, "difficulty", "difficulty is 0 to 100");
    recipe.ensure(!recipe.needs.is_empty(), "needs", "a recipe needs something");
    let fits = |amount| (1..=Item::MAX_STACK).contains(amount);
    recipe.ensure(recipe.needs.values().chain([&recipe.amount]).all(fits), "needs", "amounts are 1 to 60000");
    for name in recipe.needs.keys().chain(&recipe.tool).chain(&recipe.near) {
        refer_to_id_or_kind(recipe, name, items);
    }
}
