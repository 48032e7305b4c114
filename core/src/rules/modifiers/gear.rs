//! Magic gear. All that a mobile wears adds up to one modifier, which follows each change of dress.

use super::{apply, remove, state::Modifier};
use crate::{
    model::{Item, ItemId, ItemPlace, MobileId},
    protocol::{Message, Outcome},
    world::World,
};

crate::messages! {
    STRENGTH("gear-strength") = "Strength { $points }";
    DEXTERITY("gear-dexterity") = "Dexterity { $points }";
    INTELLIGENCE("gear-intelligence") = "Intelligence { $points }";
    ARMOR("gear-armor") = "Armour all over { $points }";
    DAMAGE("gear-damage") = "Damage { $points }%";
    DAMAGE_TAKEN("gear-damage-taken") = "Damage taken { $points }%";
    HIT_CHANCE("gear-hit-chance") = "Chance to hit { $points }%";
    DEFENSE("gear-defense") = "Defence { $points }%";
    SWING_SPEED("gear-swing-speed") = "Swing speed { $points }%";
}

const WORN_GEAR: &str = "worn gear";

pub(super) fn item_moved(world: &mut World, item: ItemId, from: Option<ItemPlace>) -> Outcome {
    if let Some(from) = from {
        item_left(world, from)?;
    }
    let item = world.item(item)?;
    match item.place {
        ItemPlace::Worn(wearer, _) if item.details().modifier.is_some() => add_up(world, wearer),
        _ => Ok(()),
    }
}

/// The item itself may be gone by now, so this goes by its wearer.
pub(super) fn item_left(world: &mut World, place: ItemPlace) -> Outcome {
    let ItemPlace::Worn(wearer, _) = place else { return Ok(()) };
    let wore_magic = world.mobile(wearer).is_ok_and(|wearer| wearer.modifiers.0.contains_key(WORN_GEAR));
    if wore_magic { add_up(world, wearer) } else { Ok(()) }
}

fn add_up(world: &mut World, wearer: MobileId) -> Outcome {
    let mut sum = Modifier::default();
    for &item in &world.mobile(wearer)?.worn {
        if let Some(modifier) = &world.item(item)?.details().modifier {
            sum.add(modifier);
        }
    }
    if sum == Modifier::default() {
        return remove(world, wearer, WORN_GEAR).map(drop);
    }
    apply(world, wearer, WORN_GEAR, sum, None)
}

pub(super) fn describe(item: &Item, lines: &mut Vec<Message>) {
    let Some(modifier) = &item.details().modifier else { return };
    let properties = [
        (STRENGTH, modifier.strength),
        (DEXTERITY, modifier.dexterity),
        (INTELLIGENCE, modifier.intelligence),
        (ARMOR, modifier.armor),
        (DAMAGE, modifier.damage),
        (DAMAGE_TAKEN, modifier.damage_taken),
        (HIT_CHANCE, modifier.hit_chance),
        (DEFENSE, modifier.defense),
        (SWING_SPEED, modifier.swing_speed),
    ];
    for (line, points) in properties {
        if points != 0 {
            lines.push(line.with("points", format!("{points:+}")));
        }
    }
}
