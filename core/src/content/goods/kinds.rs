//! Recipes, resources and shops name an item by its id or by its kind.

use crate::content::{TemplateEntry, items::ItemTemplates};

/// The kind of the item templates that describe what is in a vessel.
pub const LIQUID: &str = "liquid";
/// The liquid of wells, rivers and the sea. It is free.
pub const WATER: &str = "water";

/// The item templates that have this id or are of this kind.
pub fn meant_by<'a>(items: &'a ItemTemplates, name: &'a str) -> impl Iterator<Item = &'a str> {
    items.iter().filter(move |(id, item)| *id == name || item.is(name)).map(|(id, _)| id.as_str())
}

pub(in crate::content) fn refer_to_id_or_kind<T>(entry: &TemplateEntry<T>, name: &str, items: &ItemTemplates) {
    if !items.contains_key(name) && meant_by(items, name).next().is_none() {
        entry.refer("item or kind of item", name, items);
    }
}
