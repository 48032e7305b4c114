//! `get` and `set` of `mobile` and `item`: the properties of `#set`, by the same names.

use itertools::Itertools;
use mlua::{Error, Table, Value};
use serde_json::json;
use strum::IntoEnumIterator;

use crate::{
    model::{EntityId, Item, ItemId, Mobile, MobileId, Prop, Skill, words},
    protocol::Failure,
    rules::{combat, goods, pets},
    script::{
        api::Api,
        convert::{self, Name},
        runtime::Runtime,
        types::{self, Shape},
    },
    world::World,
};

/// What setting one property is charged, in steps.
const PROPERTY_STEPS: u64 = 30;
const MAX_VALUE_BYTES: usize = 200;

pub(super) fn define_for_mobiles(api: &mut Api) -> mlua::Result<()> {
    api.getter(
        "get(who: MobileId): MobileProperties?",
        "Its properties, and every skill that it has.",
        |world, id| Ok(of_mobile(world, world.mobile(id)?)),
    )?;
    api.function(
        "set(who: MobileId, properties: MobileProperties): boolean",
        "Changes whatever `#set` can, by the same names. A stat or `max_hits` fills its bar. An unknown key or a value \
         that `#set` would refuse is an error, and nothing changes.",
        |runtime, (id, properties): (MobileId, Table)| set(runtime, id.into(), &properties, "MobileProperties"),
    )
}

pub(super) fn define_for_items(api: &mut Api) -> mlua::Result<()> {
    api.getter("get(thing: ItemId): ItemProperties?", "Its properties.", |world, id| {
        Ok(of_item(world, world.item(id)?))
    })?;
    api.function(
        "set(thing: ItemId, properties: ItemProperties): boolean",
        "As `mobile.set`, for the whole stack.",
        |runtime, (id, properties): (ItemId, Table)| set(runtime, id.into(), &properties, "ItemProperties"),
    )
}

fn of_mobile(world: &World, mobile: &Mobile) -> Prop {
    let service = mobile.service.as_deref();
    let mut properties = json!({
        "name": mobile.name, "title": mobile.title, "hue": mobile.hue, "body_graphic": mobile.body,
        "strength": mobile.stats.strength, "dexterity": mobile.stats.dexterity,
        "intelligence": mobile.stats.intelligence,
        "max_hits": mobile.hits.max, "hits": mobile.hits.now, "stamina": mobile.stamina.now, "mana": mobile.mana.now,
        "karma": mobile.karma, "fame": mobile.fame, "hidden": mobile.conditions.hidden,
        "criminal": mobile.fighter.is_criminal(), "murders": mobile.fighter.murders(),
        "poison": combat::poison_level(mobile).map_or("none".to_owned(), |level| level.to_string()),
        "loyalty": pets::loyalty(mobile),
        "bonded": service.filter(|service| service.tamed().is_some()).map(|service| service.is_bonded()),
    });
    if let Some(player) = &mobile.player {
        properties["bank"] = json!(goods::money::balance(world, mobile.id));
        properties["hunger"] = json!(player.appetite.food());
        properties["thirst"] = json!(player.appetite.water());
        properties["drunkenness"] = json!(goods::drunkenness(world, mobile.id));
        for (name, value) in player.believer.properties() {
            properties[name] = value;
        }
    }
    for skill in Skill::iter().filter(|&skill| mobile.skill(skill).0 > 0) {
        properties[skill.key()] = json!(mobile.skill(skill).points());
    }
    properties
}

fn of_item(world: &World, item: &Item) -> Prop {
    let (details, template) = (item.details(), world.item_template(item));
    let liquid = details.liquid.as_ref().map(|it| format!("{} {} {}", it.kind, it.grams.0, it.quality.get()));
    json!({
        "name": details.name, "hue": item.hue, "graphic": world.item_look(item).graphic, "quality": item.quality,
        "weight": details.weight.unwrap_or(template.weight).0,
        "material": details.material.as_ref().or(template.material.as_ref()), "rarity": details.rarity,
        "fixed": !world.is_movable(item), "blessed": details.blessed || template.blessed,
        "liquid": liquid, "sealed": details.sealed,
    })
}

/// Sets all of them or none. Gives false if the thing is gone.
fn set(runtime: &Runtime, thing: EntityId, table: &Table, class: &str) -> mlua::Result<bool> {
    let mut properties = Vec::new();
    for pair in table.pairs::<Name, Value>() {
        runtime.budget.spend(PROPERTY_STEPS)?;
        let (Name(key), value) = pair?;
        let value = as_typed(&key, &value)?;
        properties.push((key, value));
    }
    let documented = documented_keys(class);
    properties.sort_by_key(|(key, _)| (turn(key), key.clone()));
    // The ledger cannot be rehearsed, so the bank is set between the rehearsal and the rest.
    let (bank, others): (Vec<_>, Vec<_>) = properties.into_iter().partition(|(key, _)| key == "bank");
    let set_each = |world: &mut World, properties: &[(String, String)]| -> mlua::Result<bool> {
        for (key, value) in properties {
            match (runtime.built_in.set)(world, thing, key, value) {
                Some(Ok(())) => {}
                None => return Err(unknown(key, &documented)),
                Some(Err(Failure::Gone)) => return Ok(false),
                Some(Err(Failure::Refused(why))) => {
                    return Err(Error::runtime(format!("{key} cannot be {value:?}: {why}")));
                }
                Some(Err(Failure::Fault(fault))) => return Err(Error::runtime(format!("{key}: {fault}"))),
            }
        }
        Ok(true)
    };
    runtime.with_world(|world| {
        let Ok(rehearsed) = world.rehearse(thing, |world| set_each(world, &others)) else { return Ok(false) };
        Ok(rehearsed? && set_each(world, &bank)? && set_each(world, &others)?)
    })
}

/// As staff would type it.
fn as_typed(key: &str, value: &Value) -> mlua::Result<String> {
    match value {
        Value::Boolean(flag) => Ok(u8::from(*flag).to_string()),
        Value::String(text) if text.as_bytes().len() <= MAX_VALUE_BYTES => {
            Ok(words::clean_line(&text.to_string_lossy()))
        }
        _ => match convert::number(value) {
            Some(number) => Ok(number.to_string()),
            None => Err(Error::runtime(format!("{key} must be a short string, a number or a boolean"))),
        },
    }
}

fn documented_keys(class: &str) -> Vec<&'static str> {
    match types::declaration(class).map(|declaration| &declaration.shape) {
        Some(Shape::Class { fields, .. }) => fields.iter().map(|field| field.name).collect(),
        _ => Vec::new(),
    }
}

/// A stat comes before the bar that it fills, and whatever sets a limit before what it limits.
fn turn(key: &str) -> u8 {
    match key {
        "strength" | "dexterity" | "intelligence" | "str" | "dex" | "int" | "liquid" | "deity" => 0,
        "max_hits" | "faith" => 1,
        _ => 2,
    }
}

fn unknown(key: &str, documented: &[&'static str]) -> Error {
    let hint = match words::nearest(key, documented.iter().copied().chain(Skill::iter().map(Skill::key))) {
        Some(near) if near != key => format!("did you mean {near}?"),
        _ => format!("there are {}", documented.iter().join(", ")),
    };
    Error::runtime(format!("there is no property \"{key}\"; {hint}"))
}
