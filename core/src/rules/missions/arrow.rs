//! Pointing a player to where one mission leads: an arrow in a UO client, and words elsewhere.

use super::progress::{current, under_way};
use crate::{
    content::missions::{GIVER, Goal},
    model::{Key, MobileId, Position},
    protocol::{Event, Message, Outcome},
    rules::naming,
    world::World,
};

crate::messages! {
    WAY("missions-way") = "Head for { $name }, { $where }.";
}

/// Somewhere that a step can be done.
struct Destination {
    name: String,
    position: Position,
}

/// The nearest on the player's facet. There is none for a player who is in such a place already.
fn destination(world: &World, player: MobileId, mission: &str) -> Option<Destination> {
    let ((step, progress), here) = (current(world, player, mission)?, world.position_of(player).ok()?);
    let ids = match &step.goal {
        _ if !step.near.is_empty() => &step.near,
        Goal::Reach(places) => places,
        Goal::Talk(whom) | Goal::Bring { to: whom, .. } if whom == GIVER => {
            let giver = progress.giver.servant;
            let position = world.position_of(giver).ok().filter(|there| there.facet == here.facet)?;
            return Some(Destination { name: world.definite_name(giver), position });
        }
        _ => return None,
    };
    let places = ids.iter().filter_map(|id| world.content.places.get(id)).filter(|place| place.is_on(here.facet));
    if places.clone().any(|place| place.contains(here)) {
        return None;
    }
    let nearest = places.min_by_key(|place| here.distance(place.on(here.facet)))?;
    Some(Destination { name: nearest.name.clone(), position: nearest.on(here.facet) })
}

pub(super) fn directions(world: &World, player: MobileId, mission: &str) -> Option<Message> {
    let (Destination { name, position }, here) =
        (destination(world, player, mission)?, world.position_of(player).ok()?);
    Some(WAY.with("name", name).with("where", naming::whereabouts(here, position)))
}

/// Points the way of that mission from now on, or of none.
pub(super) fn follow(world: &mut World, player: MobileId, mission: Option<Key>) -> Outcome {
    if !world.is_online(player) {
        return Ok(());
    }
    if let Some(directions) = mission.as_ref().and_then(|id| directions(world, player, id)) {
        world.caption(player, directions);
    }
    world.online_state_mut(player)?.arrow.mission = mission;
    refresh(world, player)
}

/// Goes on to any mission that leads somewhere, unless the one followed is still under way.
pub(super) fn follow_any(world: &mut World, player: MobileId) -> Outcome {
    let Ok(online_state) = world.online_state(player) else { return Ok(()) };
    if online_state.arrow.mission.as_ref().is_some_and(|id| current(world, player, id).is_some()) {
        return Ok(());
    }
    let mut missions = under_way(world, player).map(|(id, ..)| id);
    let next = missions.find(|id| destination(world, player, id).is_some()).cloned();
    drop(missions);
    follow(world, player, next)
}

pub(super) fn refresh(world: &mut World, player: MobileId) -> Outcome {
    let mission = world.online_state(player)?.arrow.mission.as_ref();
    let target = mission.and_then(|id| destination(world, player, id)).map(|found| found.position);
    if std::mem::replace(&mut world.online_state_mut(player)?.arrow.shown, target) != target {
        world.send(player, Event::MissionArrow(target));
    }
    Ok(())
}
