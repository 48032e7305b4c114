//! The properties of `#set` that every mobile or item has.

use crate::{
    model::{
        EntityId, Gold, GoldAccount, Grams, Item, ItemId, LedgerReason, MobileId, Pool, Quality, Skill, SkillValue,
        Stat,
    },
    protocol::Outcome,
    rules::{
        combat,
        refusals::not_abroad,
        skills,
        verb::{flag, number},
    },
    world::World,
};

crate::messages! {
    OUT_OF_RANGE("staff-out-of-range") = "That must be from { $min } to { $max }.";
    NOT_WHOLE("staff-not-whole") = "That must be a whole number.";
    FIXED_NAME("staff-fixed-name") = "A character's name cannot be changed.";
    NO_RARITY("staff-unknown-rarity") = "Rarity is common, rare, supreme or fantastic.";
    NAME_TOO_LONG("staff-name-too-long") = "That must be from 1 to { $max } { $max ->
        [one] character
        *[other] characters
        }.";
}

const MAX_NAME_CHARS: usize = 30;

pub(super) fn set(world: &mut World, thing: EntityId, property: &str, value: &str) -> Option<Outcome> {
    let known = match thing {
        EntityId::Mobile(id) => set_mobile(world, id, property, value),
        EntityId::Item(id) => set_item(world, id, property, value),
    };
    match known {
        Ok(true) => Some(Ok(())),
        Ok(false) => None,
        Err(failure) => Some(Err(failure)),
    }
}

fn ranged(value: &str, min: i32, max: i32) -> Outcome<f64> {
    let value = ranged_with_fraction(value, min, max)?;
    NOT_WHOLE.unless(value.fract() == 0.0)?;
    Ok(value)
}

fn ranged_with_fraction(value: &str, min: i32, max: i32) -> Outcome<f64> {
    let value: f64 = number(value)?;
    OUT_OF_RANGE.with("min", min).with("max", max).unless((f64::from(min)..=f64::from(max)).contains(&value))?;
    Ok(value)
}

fn name(value: &str) -> Outcome<&str> {
    NAME_TOO_LONG.with("max", MAX_NAME_CHARS).unless((1..=MAX_NAME_CHARS).contains(&value.chars().count()))?;
    Ok(value)
}

/// Returns whether a mobile has that property.
fn set_mobile(world: &mut World, id: MobileId, property: &str, value: &str) -> Outcome<bool> {
    not_abroad(world, id)?;
    let property = match property {
        "str" => "strength",
        "dex" => "dexterity",
        "int" => "intelligence",
        "taming" => "animal_taming",
        "lore" => "animal_lore",
        other => other,
    };
    if let Some(skill) = Skill::parse(property) {
        skills::set(world, id, skill, SkillValue::from_points(ranged_with_fraction(value, 0, 120)?))?;
        return Ok(true);
    }
    if property == "bank" {
        let wanted = Gold(number(value)?);
        return world.set_balance(GoldAccount::Bank(id), wanted, LedgerReason::STAFF).map(|()| true);
    }
    let mobile = world.mobile_mut(id)?;
    let fill = |pool: &mut Pool, least| -> Outcome {
        pool.now = ranged(value, least, pool.max.into())? as u16;
        Ok(())
    };
    match property {
        "hits" => fill(&mut mobile.hits, 1)?,
        "stamina" => fill(&mut mobile.stamina, 0)?,
        "mana" => fill(&mut mobile.mana, 0)?,
        "max_hits" => mobile.hits = Pool::full(ranged(value, 1, 60_000)? as u16),
        "karma" => mobile.karma = number(value)?,
        "fame" => mobile.fame = number(value)?,
        "hue" => mobile.hue = number(value)?,
        "body_graphic" => mobile.body = number(value)?,
        "hidden" => combat::set_hidden(mobile, flag(value)?),
        "title" if value.is_empty() => mobile.title = None,
        "title" => mobile.title = Some(name(value)?.into()),
        "name" => {
            FIXED_NAME.when(mobile.is_player())?;
            mobile.name = name(value)?.into();
        }
        _ => {
            let Ok(stat) = property.parse::<Stat>() else { return Ok(false) };
            skills::set_stat(mobile, stat, ranged(value, 1, 10_000)? as u16);
        }
    }
    Ok(true)
}

/// Returns whether an item has that property.
fn set_item(world: &mut World, id: ItemId, property: &str, value: &str) -> Outcome<bool> {
    let item: &mut Item = world.item_mut(id)?;
    match property {
        "hue" => item.hue = number(value)?,
        "graphic" => item.details_mut().graphic = Some(number(value)?),
        "fixed" => item.details_mut().fixed = flag(value)?,
        "blessed" => item.details_mut().blessed = flag(value)?,
        "quality" | "ql" => item.quality = Some(Quality::clamped(ranged(value, 1, 100)? as i64)),
        "name" => item.details_mut().name = Some(name(value)?.to_owned()),
        "weight" => item.details_mut().weight = Some(Grams(number::<u32>(value)?.into())),
        "material" => item.details_mut().material = Some(name(value)?.to_lowercase().into()),
        "rarity" => item.details_mut().rarity = value.parse().map_err(|_| NO_RARITY)?,
        _ => return Ok(false),
    }
    Ok(true)
}
