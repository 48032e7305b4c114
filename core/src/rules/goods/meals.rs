//! What a portion of food is worth.

use super::state::Meal;
use crate::{
    model::{Gold, Item, Quality},
    world::World,
};

/// What goods with no quality of their own count as, such as a shop's.
const ORDINARY: i64 = 30;

pub fn quality_of(item: &Item) -> Quality {
    item.quality.unwrap_or(Quality::clamped(ORDINARY))
}

/// The item's own meal data, or else its template's. What cannot be eaten has none.
pub fn meal(world: &World, item: &Item) -> Option<Meal> {
    let food = world.item_template(item).food;
    item.ware().meal.or(food.map(|food| Meal { nutrition: food.nutrition, complexity: food.complexity }))
}

/// For one portion, from its quality, nutrition, complexity and weight.
pub fn meal_price(world: &World, item: &Item) -> Option<Gold> {
    let Meal { nutrition, complexity } = meal(world, item)?;
    let grams = item.details().weight.unwrap_or(world.item_template(item).weight).0.min(5000);
    let hundredths = u64::from(nutrition) * 10 + u64::from(complexity) * 200 + grams / 4;
    Some(Gold((hundredths * (50 + u64::from(quality_of(item).get())) / 10_000).max(1)))
}
