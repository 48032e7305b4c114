//! What sets one thing apart from others of its name, for where a player pays for it with no tooltip to read.

use super::views;
use crate::{
    model::{EntityId, Item},
    protocol::Message,
    world::World,
};

/// Lines of a tooltip that follow from the name and the quality, that the offer states itself, or that a sale ends.
/// Any other line counts, so that what a rule adds later cannot be forgotten here.
const LEFT_OUT: [&str; 15] = [
    "goods-weight",
    "goods-room",
    "goods-quality",
    "goods-contents",
    "goods-nutrition",
    "combat-weapon-description",
    "combat-armor-description",
    "seller-price",
    "seller-price-each",
    "seller-in-a-lot",
    "seller-description",
    "pets-label-bonded",
    "pets-label-tame",
    "pets-label-hired",
    "pets-serves",
];

pub(super) fn of(world: &World, thing: EntityId) -> Vec<Message> {
    let mut lines = views::description(world, thing);
    lines.retain(|line| line.id().is_none_or(|id| !LEFT_OUT.contains(&id)));
    if let Some(item) = thing.item().and_then(|id| world.item(id).ok()) {
        let template = world.item_template(item);
        if template.stackable && item.details() == Item::new(item.template.clone(), 1).details() {
            return Vec::new();
        }
        lines.retain(|line| !template.tooltip.iter().any(|common| *line == Message::plain(common)));
    }
    lines
}
