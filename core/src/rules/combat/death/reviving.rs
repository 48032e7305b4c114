//! A ghost's nearest way back to life.

use std::time::Duration;

use super::raising::{self, ANKH, HEALER, HEALER_TILES};
use crate::{
    model::{EntityId, MobileId, Position, words},
    protocol::{Message, Outcome},
    rules::{
        combat::crime::standing,
        movement,
        refusals::{ARMS_LENGTH, in_reach},
    },
    world::World,
};

crate::messages! {
    NOT_DEAD("combat-revive-not-dead") = "You are alive.";
    NO_WAY("combat-revive-no-way") = "You know of no healer or ankh that you can walk to. Type `stuck`.";
    NEAREST("combat-revive-nearest") = "Type `revive` to walk to { $source }, { $span } away, and live again.";
}

/// A runner's.
const PACE: Duration = Duration::from_millis(200);
/// Of the healers and ankhs, so many are compared by the way there.
const MOST_ROUTES: usize = 40;

/// The healer or ankh that is nearest on foot, and the steps to it. Healers do not raise murderers.
fn nearest(world: &World, ghost: MobileId) -> Outcome<(EntityId, u32)> {
    let (here, is_murderer) = (world.position_of(ghost)?, standing::is_murderer(world, ghost));
    let mut sources = Vec::<(EntityId, Position)>::new();
    for thing in world.tables.spawning.fixtures() {
        let gives_life = if thing.item().is_some() { ANKH } else { HEALER };
        if world.is_a(thing, gives_life) && !(is_murderer && thing.mobile().is_some()) {
            sources.extend(world.position_of(thing).ok().filter(|at| at.facet == here.facet).map(|at| (thing, at)));
        }
    }
    sources.sort_by_key(|&(_, at)| at.distance(here));
    sources.truncate(MOST_ROUTES);
    let walk = |(thing, at)| Some((thing, movement::walking_tiles(&world.content, here, at)?));
    Ok(sources.into_iter().filter_map(walk).min_by_key(|&(_, steps)| steps).ok_or(NO_WAY)?)
}

pub(super) fn advice(world: &World, ghost: MobileId) -> Message {
    let Ok((source, steps)) = nearest(world, ghost) else { return NO_WAY };
    let seconds = (PACE * steps).as_secs().max(1);
    NEAREST.with("source", world.definite_name(source)).with("span", words::span(Duration::from_secs(seconds)))
}

pub fn revive(world: &mut World, ghost: MobileId) -> Outcome {
    NOT_DEAD.when(world.mobile(ghost)?.is_alive())?;
    let (source, _) = nearest(world, ghost)?;
    let goal = world.position_of(source)?;
    match source {
        EntityId::Item(ankh) if in_reach(world, ghost, ankh, ARMS_LENGTH).is_ok() => {
            raising::touch_ankh(world, ghost, ankh)
        }
        EntityId::Item(ankh) => {
            let touch = move |world: &mut World| raising::touch_ankh(world, ghost, ankh);
            movement::walk_to_and(world, ghost, goal, 1, Some(Box::new(touch)))
        }
        EntityId::Mobile(healer) if in_reach(world, ghost, healer, HEALER_TILES).is_ok() => {
            raising::ask_healer(world, ghost, healer)
        }
        // A healer speaks up as a ghost comes near.
        EntityId::Mobile(_) => movement::walk_to(world, ghost, goal, 1),
    }
}
