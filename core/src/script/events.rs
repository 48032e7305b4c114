//! Turns the rules' `GameEvent`s into the events and hooks that scripts know.

use std::rc::Rc;

use serde_json::json;

use super::{dispatch, runtime::Runtime};
use crate::{
    model::{Item, ItemId, ItemPlace, MobileId, Position, Prop, ScriptEvent, location},
    rules::{
        goods::{self, TakenFrom},
        movement, speech,
    },
    world::{GameEvent, PlayerSpeech, TravelMethod},
};

/// How near a player comes before `on_mobile_in_range`.
const SENSE_RANGE: u16 = 8;

pub(super) fn deliver(runtime: &Rc<Runtime>, event: &GameEvent) {
    use ScriptEvent::*;
    match *event {
        GameEvent::CharacterCreated(player) => publish(runtime, CharacterCreated, || json!([player])),
        GameEvent::Entered(player) => publish(runtime, CharacterEnteredWorld, || json!([player])),
        GameEvent::Leaving(player) => publish(runtime, CharacterLeftWorld, || json!([player])),
        GameEvent::Reached { player, ref place } => publish(runtime, PlayerRegionChanged, || json!([player, place])),
        GameEvent::Did { player, deed, ref to } => publish(runtime, DeedDone, || json!([player, deed, to])),
        GameEvent::Spawned(creature) => publish(runtime, CreatureSpawned, || json!([creature])),
        GameEvent::Spoke(ref said) => speech_heard(runtime, said),
        GameEvent::Stepped { player, .. } => stepped(runtime, player),
        GameEvent::Travelled { traveller, from, way } => travelled(runtime, traveller, from, way),
        GameEvent::Hurt { victim, by, damage } => publish(runtime, Damage, || json!([victim, by, damage])),
        GameEvent::Died { victim, killer, corpse } => publish(runtime, MobileDied, || json!([victim, killer, corpse])),
        GameEvent::Tamed { creature, owner, hired } => publish(runtime, PetTamed, || json!([creature, owner, hired])),
        GameEvent::Took { player, item, from } => took(runtime, player, item, from),
        GameEvent::ItemMoved { item, from } => item_moved(runtime, item, from),
        GameEvent::ItemRemoved(ref item) => item_removed(runtime, item),
        _ => {}
    }
}

/// `values` gives a list, and is called only if a script wants the event.
fn publish(runtime: &Rc<Runtime>, event: ScriptEvent, values: impl FnOnce() -> Prop) {
    if runtime.hears(event)
        && let Prop::Array(values) = values()
    {
        dispatch::publish(runtime, event, values);
    }
}

/// Those with no owner come first, and then the nearest. `pet.attend` picks from a crowd in this order.
fn scripted_near(runtime: &Runtime, player: MobileId, tiles: u16) -> Vec<MobileId> {
    runtime.with_world(|world| {
        let Ok(here) = world.position_of(player) else { return Vec::new() };
        let mut near = world.mobiles_where(here, tiles, |mobile| {
            let has_script = world.mobile_template(mobile).script_id.is_some() || !mobile.attached_scripts.is_empty();
            has_script && !mobile.is_player()
        });
        near.sort_by_key(|&id| world.mobile(id).is_ok_and(|mobile| mobile.service.is_some()));
        near
    })
}

fn speech_heard(runtime: &Rc<Runtime>, said: &PlayerSpeech) {
    let PlayerSpeech { speaker, text, manner, keywords } = said;
    let manner_name = format!("{manner:?}").to_lowercase();
    for listener in scripted_near(runtime, *speaker, speech::carry(*manner)) {
        runtime.notify(
            listener.into(),
            "on_speech",
            (listener, *speaker, text.as_str(), keywords.clone(), manner_name.as_str()),
        );
    }
    publish(runtime, ScriptEvent::PlayerSay, || json!([speaker, text, keywords]));
}

fn stepped(runtime: &Rc<Runtime>, player: MobileId) {
    if runtime.has_hook("on_mobile_in_range") {
        came_near(runtime, player);
    }
    if runtime.hears(ScriptEvent::Step) {
        let underfoot = runtime.with_world(|world| world.position_of(player).map(|at| movement::lying_at(world, at)));
        for item in underfoot.unwrap_or_default() {
            publish(runtime, ScriptEvent::Step, || json!([player, item]));
        }
    }
}

fn came_near(runtime: &Rc<Runtime>, player: MobileId) {
    let met = runtime.with_world(|world| {
        let walker = world.present(player).ok()?;
        let before = walker.position.neighbour(walker.facing.turned(4))?;
        Some(world.creatures_met(walker.position, before, SENSE_RANGE))
    });
    for creature in met.into_iter().flatten() {
        runtime.notify(creature.into(), "on_mobile_in_range", (creature, player));
    }
}

fn travelled(runtime: &Rc<Runtime>, traveller: MobileId, from: Position, way: TravelMethod) {
    if let Ok(to) = runtime.with_world(|world| world.position_of(traveller)) {
        let way = movement::way_name(way);
        publish(runtime, ScriptEvent::Travel, || json!([traveller, location(from), location(to), way]));
    }
}

fn took(runtime: &Rc<Runtime>, player: MobileId, item: ItemId, from: ItemPlace) {
    use ScriptEvent::{Drop, Loot, PickUp};
    if ![PickUp, Loot, Drop].into_iter().any(|event| runtime.hears(event)) {
        return;
    }
    match runtime.with_world(|world| goods::taken_from(world, player, from)) {
        TakenFrom::Corpse(corpse) => publish(runtime, Loot, || json!([player, item, corpse])),
        TakenFrom::Elsewhere => publish(runtime, PickUp, || json!([player, item])),
        TakenFrom::OwnBody | TakenFrom::OwnContainer => {}
    }
    if matches!(place_of(runtime, item), Some(ItemPlace::Ground(_))) {
        publish(runtime, Drop, || json!([player, item]));
    }
}

fn place_of(runtime: &Runtime, item: ItemId) -> Option<ItemPlace> {
    runtime.with_world(|world| world.item(item).ok().map(|item| item.place))
}

fn wearer_at(place: Option<ItemPlace>) -> Option<MobileId> {
    match place {
        Some(ItemPlace::Worn(wearer, layer)) if layer.is_dress() => Some(wearer),
        _ => None,
    }
}

fn item_moved(runtime: &Rc<Runtime>, item: ItemId, from: Option<ItemPlace>) {
    if let Some(wearer) = wearer_at(from) {
        publish(runtime, ScriptEvent::Unequip, || json!([wearer, item]));
    }
    if runtime.hears(ScriptEvent::Equip)
        && let Some(wearer) = wearer_at(place_of(runtime, item))
    {
        publish(runtime, ScriptEvent::Equip, || json!([wearer, item]));
    }
}

/// The item is gone, so its hook is found by its template. It can then undo what its `on_equip` did.
fn item_removed(runtime: &Rc<Runtime>, item: &Item) {
    let Some(wearer) = wearer_at(Some(item.place)).filter(|_| runtime.hears(ScriptEvent::Unequip)) else { return };
    if let Some(script) = runtime.with_world(|world| world.item_template(item).script_id.clone())
        && let Some(hook) = runtime.function_of(&format!("items.{script}"), "on_unequip")
    {
        runtime.start(hook, (item.id, wearer));
    }
    publish(runtime, ScriptEvent::Unequip, || json!([wearer, item.id]));
}
