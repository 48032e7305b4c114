//! Going somewhere without walking.

use crate::{
    model::{Direction, MobileId, Position, terrain::Gait},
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
    world.place(traveller, to, MoveKind::Jumped)?;
    world.report(GameEvent::Travelled { traveller, from, way });
    Ok(())
}

/// A tile one step from here with nobody on it, and so never behind a wall.
pub fn spot_beside(world: &World, here: Position) -> Option<Position> {
    let steps = Direction::ALL.into_iter().filter_map(|way| world.terrain().step(here, way, Gait::Player));
    steps.into_iter().find(|&to| !world.is_occupied(to) && world.obstacle_at(to).is_none())
}
