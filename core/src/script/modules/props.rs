//! Props as scripts see them: what they stored, and some of what the rules keep, under the same kind of name.

use serde_json::json;

use crate::{
    model::{EntityId, Gold, GoldAccount, Mobile, Prop, Props, Time},
    protocol::Outcome,
    rules::{
        hirelings,
        pets::{self, state::Bond},
    },
    script::{
        api::Api,
        convert::{PlainData, whole},
    },
    world::World,
};

crate::messages! {
    TOO_MANY("lua-too-many-props") = "A thing keeps { $most } props at most, with names of up to { $bytes } bytes.";
    KEPT_BY_RULES("lua-kept-by-rules") = "The rules keep the prop { $key }; it cannot be set to that.";
}

const MAX_PROPS: usize = 100;
const MAX_NAME_BYTES: usize = 64;

pub(super) fn define(api: &mut Api) -> mlua::Result<()> {
    api.getter(
        "get_prop(thing: EntityId, key: string): any",
        "A stored value.",
        |world, (thing, key): (EntityId, String)| {
            Ok(match thing {
                EntityId::Item(id) => world.item(id)?.details().props.get(key.as_str()).cloned(),
                EntityId::Mobile(id) => {
                    let mobile = world.mobile(id)?;
                    kept_by_rules(world, mobile, &key).or_else(|| mobile.props.get(key.as_str()).cloned())
                }
            })
        },
    )?;
    api.harmless(|api| {
        api.action(
            "set_prop(thing: EntityId, key: string, value: PlainData): boolean",
            "Stores a value with the thing. Nil removes it.",
            |world, (thing, key, value): (EntityId, String, PlainData)| set(world, thing, &key, value.0),
        )
    })
}

/// `None` for a name that is not the rules'.
fn kept_by_rules(world: &World, mobile: &Mobile, key: &str) -> Option<Prop> {
    let service = mobile.service.as_deref();
    let (tamed, hired) = (service.and_then(|it| it.tamed()), service.and_then(|it| it.hired()));
    Some(match key {
        "owner" => json!(mobile.owner()),
        "pet.order" => json!(service.map(|service| <&str>::from(service.order()))),
        "pet.loyalty" => json!(tamed.map(|tamed| tamed.loyalty())),
        "pet.bonded" => json!(tamed.map(|tamed| tamed.bond() == Bond::Bonded)),
        "pet.bond_begin" => {
            json!(tamed.and_then(|it| if let Bond::Growing(since) = it.bond() { Some(since.seconds()) } else { None }))
        }
        "pet.hired" => json!(hired.map(|_| true)),
        "hire.gold" => json!(hired.map(|_| world.balance(&GoldAccount::Purse(mobile.id)))),
        "hire.next_pay" => json!(hired.map(|hired| hired.next_pay().seconds())),
        "spawn.region" => json!(mobile.home.as_ref().map(|home| &home.region)),
        _ => return None,
    })
}

fn stored(world: &mut World, thing: EntityId) -> Outcome<&mut Props> {
    Ok(match thing {
        EntityId::Mobile(id) => &mut world.mobile_mut(id)?.props,
        EntityId::Item(id) => &mut world.item_mut(id)?.details_mut().props,
    })
}

fn set(world: &mut World, thing: EntityId, key: &str, value: Prop) -> Outcome {
    if let Some(id) = thing.mobile()
        && kept_by_rules(world, world.mobile(id)?, key).is_some()
    {
        let refusal = || KEPT_BY_RULES.with("key", key);
        let number = value.as_f64().filter(|&number| number >= 0.0).ok_or_else(refusal)?;
        return match key {
            "pet.loyalty" if number <= 100.0 => pets::set_loyalty(world, id, whole(number).ok_or_else(refusal)?),
            "hire.gold" => hirelings::set_purse(world, id, Gold(whole(number).ok_or_else(refusal)?)),
            "hire.next_pay" => hirelings::set_next_pay(world, id, Time((number * 1000.0).round() as u64)),
            _ => Err(refusal().into()),
        };
    }
    let props = stored(world, thing)?;
    if value.is_null() {
        props.remove(key);
        return Ok(());
    }
    let has_room = props.contains_key(key) || (props.len() < MAX_PROPS && key.len() <= MAX_NAME_BYTES);
    TOO_MANY.with("most", MAX_PROPS).with("bytes", MAX_NAME_BYTES).unless(has_room)?;
    props.insert(key.into(), value);
    Ok(())
}
