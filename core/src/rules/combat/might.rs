//! One number for how dangerous a creature is.

use super::equipment::{self, weapon_of};
use crate::{model::Mobile, world::World};

/// What spells, fire or poison are worth beside blows alone.
const TRICKS: f64 = 2.0;

/// The root of what it can deal times what it can bear, so that twice the might is about an even match for two. Wounds
/// do not lower it.
pub fn might(world: &World, creature: &Mobile) -> f64 {
    let (weapon, kind) = (weapon_of(world, creature), world.mobile_template(creature));
    let blow = weapon.average_blow(creature);
    let blows_a_second = 1.0 / equipment::swing_delay(creature.stamina.max, weapon.speed).as_secs_f64();
    let skill = (creature.skill(weapon.skill).points() + 50.0) / 100.0;
    let is_tame = creature.service.as_ref().is_some_and(|service| service.tamed().is_some());
    let has_tricks = (kind.has("casts") && !is_tame) || kind.has("fire_breath") || kind.venom().is_some();
    let deals = blow * blows_a_second * skill * if has_tricks { TRICKS } else { 1.0 };
    let bears = f64::from(creature.hits.max.max(1)) * (1.0 + f64::from(equipment::armor(world, creature)) / 100.0);
    (deals * bears).sqrt()
}
