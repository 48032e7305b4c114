//! Going somewhere without walking.

use crate::{
    model::{Direction, MobileId, Position, ScriptEvent, location, terrain::WalkerKind},
    protocol::{MoveKind, Outcome},
    world::{GameEvent, TravelMethod, World},
};

/// Moves a mobile. Who comes along depends on the way, and is up to the pets' rules.
pub fn travel(world: &mut World, traveller: MobileId, to: Position, way: TravelMethod) -> Outcome {
    jump(world, traveller, to, way)?;
    world.then(move |world| world.end_activity(traveller));
    Ok(())
}

/// As `travel`, but a journey that is under way goes on.
pub(super) fn jump(world: &mut World, traveller: MobileId, to: Position, way: TravelMethod) -> Outcome {
    let from = world.position_of(traveller)?;
    if way != TravelMethod::Alone {
        may_travel(world, traveller, to, way)?;
    }
    world.place(traveller, to, MoveKind::Jumped)?;
    world.report(GameEvent::Travelled { traveller, from, way });
    Ok(())
}

/// Asks the scripts. `travel` does so itself, but for `Alone`, by which staff and the jail move people.
pub fn may_travel(world: &mut World, traveller: MobileId, to: Position, way: TravelMethod) -> Outcome {
    let from = world.position_of(traveller)?;
    world.ask_scripts(ScriptEvent::BeforeTravel, (traveller, location(from), location(to), way_name(way)))
}

/// As scripts know it.
pub fn way_name(way: TravelMethod) -> &'static str {
    match way {
        TravelMethod::Gate => "gate",
        TravelMethod::Recall => "recall",
        TravelMethod::Alone => "teleport",
    }
}

/// A tile one step from here with nobody on it, and so never behind a wall.
pub fn spot_beside(world: &World, here: Position) -> Option<Position> {
    let steps = Direction::ALL.into_iter().filter_map(|way| world.terrain().step(here, way, WalkerKind::Player));
    steps.into_iter().find(|&to| !world.is_occupied(to) && world.obstacle_at(to).is_none())
}
