//! Tells a player the name of the place that they are in, how light it is and what music plays.

use std::time::Duration;

use crate::{
    model::{ItemId, ItemPlace, Layer, MobileId, calendar::Date},
    protocol::{Event, Outcome},
    world::{GameEvent, World},
};

const LIGHT_INTERVAL: Duration = Duration::from_secs(75);
/// On the UO client's scale, where night is 12.
const UNDERGROUND_DARKNESS: u8 = 20;
/// It is never darker than this for the bearer of a flame.
const LANTERN_LIGHT: u8 = 4;

pub(super) fn show(world: &mut World, player: MobileId) -> Outcome {
    let (here, online_state) = (world.position_of(player)?, world.online_state(player)?);
    let place = world.content.places.around(here).next();
    if place.map(|(id, _)| id) == online_state.place.as_ref() && online_state.light.is_some() {
        return Ok(());
    }
    let left =
        online_state.place.as_ref().and_then(|id| world.content.places.get(id)).filter(|left| !left.contains(here));
    let was_within = left.zip(place).is_some_and(|(left, (_, place))| place.contains(left.on(here.facet)));
    let place = place.map(|(id, place)| (id.clone(), place.name.clone(), place.description.clone()));
    world.online_state_mut(player)?.place = place.as_ref().map(|(id, ..)| id.clone());
    if let Some((place, name, description)) = place {
        world.send(player, Event::Reached { name, description, was_within });
        world.report(GameEvent::Reached { player, place });
    }
    let music = world.content.places.around(here).find_map(|(_, place)| place.music);
    if std::mem::replace(&mut world.online_state_mut(player)?.music, music) != music {
        world.send(player, Event::Music(music));
    }
    show_light(world, player)
}

/// Held, or loose in the pack. One in a bag sheds no light.
fn bears_a_flame(world: &World, player: MobileId) -> bool {
    let pack = world.worn_on(player, Layer::Backpack).and_then(|pack| world.item(pack).ok());
    let worn = world.mobile(player).into_iter().flat_map(|bearer| &bearer.worn);
    let mut borne = worn.chain(pack.into_iter().flat_map(|pack| &pack.contents));
    borne.any(|&id| world.item(id).is_ok_and(|item| item.details().lit))
}

/// The light goes with a lantern that changes hands.
pub(super) fn follow_flame(world: &mut World, item: ItemId, from: Option<ItemPlace>) -> Outcome {
    if !world.item(item)?.details().lit {
        return Ok(());
    }
    let former = from.and_then(|place| match place {
        ItemPlace::Worn(bearer, _) => Some(bearer),
        ItemPlace::Inside(container, _) => world.holder(container),
        ItemPlace::Ground(_) => None,
    });
    for bearer in former.into_iter().chain(world.holder(item)) {
        if world.is_online(bearer) {
            show_light(world, bearer)?;
        }
    }
    Ok(())
}

pub fn show_light(world: &mut World, player: MobileId) -> Outcome {
    let is_underground = world.content.places.rule_holds("dark", world.position_of(player)?);
    let darkness = if is_underground { UNDERGROUND_DARKNESS } else { Date::at(world.now()).darkness() };
    let darkness = if darkness > LANTERN_LIGHT && bears_a_flame(world, player) { LANTERN_LIGHT } else { darkness };
    let darkness = if world.mobile(player)?.caster.has_night_sight() { 0 } else { darkness };
    if world.online_state_mut(player)?.light.replace(darkness) != Some(darkness) {
        world.send(player, Event::Light(darkness));
    }
    Ok(())
}

pub(super) fn keep_light_current(world: &mut World) {
    world.after(LIGHT_INTERVAL, |world| {
        keep_light_current(world);
        for player in world.online().collect::<Vec<_>>() {
            show_light(world, player)?;
        }
        Ok(())
    });
}
