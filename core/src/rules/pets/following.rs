//! What a follower does on its turn: keeps up, stands, guards or patrols.

use super::{service::service_mut, state::Order};
use crate::{
    model::{MobileId, Position},
    protocol::{MoveKind, Outcome},
    rules::{
        combat, contact,
        followers::{CATCH_UP_BEYOND, FOLLOWS_WITHIN, GUARDS_WITHIN, LOST_BEYOND},
        movement::{self, StepResult},
    },
    world::World,
};

/// How closely a follower keeps up, in tiles.
#[derive(Clone, Copy)]
struct Pace {
    stands_within: u16,
    runs_from: u16,
    steps_when_running: usize,
}

const FOLLOWING: Pace = Pace { stands_within: FOLLOWS_WITHIN, runs_from: 7, steps_when_running: 3 };
/// A guard stays at the side of a runner or a rider, so that its owner never meets danger alone.
const GUARDING: Pace = Pace { stands_within: GUARDS_WITHIN, runs_from: 4, steps_when_running: 6 };
/// After this many it is moved beside its leader.
const FAILED_STEPS: u8 = 10;

/// Returns whether the turn is used. A fight is left to the rules of combat, and the order waits for its end.
pub(super) fn think(world: &mut World, creature: MobileId) -> Outcome<bool> {
    combat::keep_up_with_journey(world, creature);
    let pet = world.present(creature)?;
    let Some(service) = pet.service.as_ref().filter(|it| it.takes_orders() && combat::opponent(pet).is_none()) else {
        return Ok(false);
    };
    let owner = service.owner;
    match service.order {
        Order::Stay => {}
        Order::Follow(leader) if leader != owner && contact::ignores(world, leader, owner) => {
            service_mut(world, creature)?.order = Order::Follow(owner);
        }
        Order::Follow(leader) => {
            keep_up(world, creature, leader, FOLLOWING)?;
        }
        Order::Guard => {
            keep_up(world, creature, owner, GUARDING)?;
        }
        Order::Come => {
            if keep_up(world, creature, owner, FOLLOWING)? == StepResult::Arrived {
                service_mut(world, creature)?.order = Order::Stay;
            }
        }
        Order::Patrol { towards, back_to } => patrol(world, creature, owner, towards, back_to)?,
    }
    Ok(true)
}

fn keep_up(world: &mut World, pet: MobileId, leader: MobileId, pace: Pace) -> Outcome<StepResult> {
    let Ok(goal) = world.position_of(leader) else { return Ok(StepResult::Blocked) };
    let follower = world.present(pet)?;
    let (distance, within) = (follower.position.distance(goal), pace.stands_within);
    if distance > LOST_BEYOND || follower.conditions.frozen {
        return Ok(StepResult::Blocked);
    }
    if distance > CATCH_UP_BEYOND || (distance > within && follower.trail.failures() >= FAILED_STEPS) {
        let Some(spot) = movement::spot_beside(world, goal) else { return Ok(StepResult::Blocked) };
        world.mobile_mut_untracked(pet)?.trail = Default::default();
        world.place(pet, spot, MoveKind::Quietly)?;
        return Ok(StepResult::Moving);
    }
    let running = distance >= pace.runs_from;
    let mut progress = movement::approach(world, pet, goal, within, running)?;
    if progress == StepResult::Arrived {
        movement::make_room(world, pet, goal, within)?;
    }
    for _ in 1..pace.steps_when_running {
        if running && progress == StepResult::Moving {
            progress = movement::approach(world, pet, goal, within, running)?;
        }
    }
    Ok(progress)
}

/// Where the way stays blocked, it goes back to its owner.
fn patrol(world: &mut World, pet: MobileId, owner: MobileId, towards: Position, back_to: Position) -> Outcome {
    service_mut(world, pet)?.order = match movement::approach(world, pet, towards, 0, false)? {
        StepResult::Arrived => Order::Patrol { towards: back_to, back_to: towards },
        StepResult::Blocked if world.mobile(pet)?.trail.failures() >= FAILED_STEPS => Order::Follow(owner),
        StepResult::Moving | StepResult::Blocked => return Ok(()),
    };
    Ok(())
}
