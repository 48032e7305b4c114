//! Tells scripts what has happened: the hooks of the creatures concerned, and the handlers of `events.on`.

use std::rc::Rc;

use serde_json::json;

use super::{
    convert::PlainData,
    runtime::{EventHandler, Runtime},
};
use crate::{
    model::{MobileId, Prop},
    rules::speech,
    world::{GameEvent, PlayerSpeech},
};

/// How near a player comes before `on_mobile_in_range`.
const SENSE_RANGE: u16 = 8;

pub(super) const EVENTS: [&str; 8] = [
    "character_created",
    "character_entered_world",
    "character_left_world",
    "player_say",
    "player_region_changed",
    "pet_tamed",
    "mobile_died",
    "deed_done",
];

pub(super) fn deliver(runtime: &Rc<Runtime>, event: &GameEvent) {
    match *event {
        GameEvent::CharacterCreated(player) => publish(runtime, "character_created", || json!({ "player": player })),
        GameEvent::Entered(player) => publish(runtime, "character_entered_world", || json!({ "player": player })),
        GameEvent::Leaving(player) => publish(runtime, "character_left_world", || json!({ "player": player })),
        GameEvent::Reached { player, ref place } => {
            publish(runtime, "player_region_changed", || json!({ "player": player, "place": place }));
        }
        GameEvent::Did { player, deed, ref to } => {
            publish(runtime, "deed_done", || json!({ "player": player, "deed": deed, "to": to }))
        }
        GameEvent::Spawned(creature) => runtime.notify(creature.into(), "on_spawn", creature),
        GameEvent::Spoke(ref said) => speech_heard(runtime, said),
        GameEvent::Stepped { player, .. } if runtime.has_hook("on_mobile_in_range") => came_near(runtime, player),
        GameEvent::Hurt { victim, by, damage } => runtime.notify(victim.into(), "on_hurt", (victim, by, damage)),
        GameEvent::Died { victim, killer, corpse } => {
            runtime.notify(victim.into(), "on_death", (victim, corpse, killer));
            if let Some(killer) = killer {
                runtime.notify(killer.into(), "on_mobile_killed", (killer, victim, killer));
            }
            publish(runtime, "mobile_died", || json!({ "victim": victim, "killer": killer, "corpse": corpse }));
        }
        GameEvent::Tamed { creature, owner, hired } => {
            runtime.notify(creature.into(), "on_tame", (creature, owner));
            publish(runtime, "pet_tamed", || json!({ "creature": creature, "owner": owner, "hired": hired }));
        }
        _ => {}
    }
}

fn publish(runtime: &Rc<Runtime>, event: &str, details: impl Fn() -> Prop) {
    let listeners = runtime.listeners.borrow();
    let handlers: Vec<_> = listeners.handlers.values().filter(|handler| handler.event == event).cloned().collect();
    drop(listeners);
    for EventHandler { function, typist, .. } in handlers {
        runtime.with_typist(typist, || runtime.start(function, PlainData(details())));
    }
}

/// Those with no owner come first, and then the nearest. `pet.attend` picks from a crowd in this order.
fn scripted_near(runtime: &Runtime, player: MobileId, tiles: u16) -> Vec<MobileId> {
    runtime.with_world(|world| {
        let Ok(here) = world.position_of(player) else { return Vec::new() };
        let mut near = world.mobiles_where(here, tiles, |mobile| {
            !mobile.is_player() && world.mobile_template(mobile).script_id.is_some()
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
    publish(runtime, "player_say", || json!({ "player": speaker, "text": text, "keywords": keywords }));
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
