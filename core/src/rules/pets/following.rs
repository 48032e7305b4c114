//! What a follower does on its turn: keeps up, stands, guards or patrols.

use super::service::service_mut;
use super::state::Order;
use crate::{
    model::{MobileId, Position},
    protocol::{MoveKind, Outcome},
    rules::{
        combat,
        movement::{self, StepResult},
    },
    world::World,
};

const FOLLOW_WITHIN: u16 = 2;
const GUARD_WITHIN: u16 = 3;
const RUN_FROM: u16 = 7;
const STEPS_WHEN_RUNNING: usize = 3;
/// Farther behind than this, or after so many failed steps, it is moved beside its leader.
const CATCH_UP_BEYOND: u16 = 16;
const FAILED_STEPS: u8 = 10;
const LOST_BEYOND: u16 = 24;
/// How far off a guard notices an enemy.
const GUARD_RANGE: u16 = 16;

/// Returns whether the turn is used. A fight is left to the rules of combat, and the order waits for its end.
pub(super) fn think(world: &mut World, creature: MobileId) -> Outcome<bool> {
    let pet = world.present(creature)?;
    let Some(service) = pet.service.as_ref().filter(|it| it.takes_orders() && combat::opponent(pet).is_none()) else {
        return Ok(false);
    };
    let owner = service.owner;
    match service.order {
        Order::Stay => {}
        Order::Follow(leader) => {
            keep_up(world, creature, leader, FOLLOW_WITHIN)?;
        }
        Order::Guard => {
            keep_up(world, creature, owner, GUARD_WITHIN)?;
        }
        Order::Come => {
            if keep_up(world, creature, owner, FOLLOW_WITHIN)? == StepResult::Arrived {
                service_mut(world, creature)?.order = Order::Stay;
            }
        }
        Order::Patrol { towards, back_to } => patrol(world, creature, owner, towards, back_to)?,
    }
    Ok(true)
}

fn keep_up(world: &mut World, pet: MobileId, leader: MobileId, within: u16) -> Outcome<StepResult> {
    let Ok(goal) = world.position_of(leader) else { return Ok(StepResult::Blocked) };
    let follower = world.present(pet)?;
    let distance = follower.position.distance(goal);
    if distance > LOST_BEYOND || follower.conditions.frozen {
        return Ok(StepResult::Blocked);
    }
    if distance > CATCH_UP_BEYOND || (distance > within && follower.trail.failures() >= FAILED_STEPS) {
        let Some(spot) = movement::spot_beside(world, goal) else { return Ok(StepResult::Blocked) };
        world.mobile_mut_untracked(pet)?.trail = Default::default();
        world.place(pet, spot, MoveKind::CaughtUp)?;
        return Ok(StepResult::Moving);
    }
    let running = distance >= RUN_FROM;
    let mut progress = movement::approach(world, pet, goal, within, running)?;
    for _ in 1..STEPS_WHEN_RUNNING {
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

/// Each guard that is free goes for whoever attacks its owner. Guards are woken by the blow, and look for nothing.
pub(super) fn protect(world: &mut World, owner: MobileId, attacker: MobileId) -> Outcome {
    if world.mobile(attacker)?.owner() == Some(owner) || attacker == owner {
        return Ok(());
    }
    for guard in world.mobile(owner)?.owned.clone() {
        let is_on_watch = world.present(guard).is_ok_and(|guard| {
            let on_guard = guard.service.as_ref().is_some_and(|it| it.order == Order::Guard && it.takes_orders());
            on_guard && combat::opponent(guard).is_none()
        });
        if is_on_watch && world.within(GUARD_RANGE, guard, attacker) {
            let attack = combat::attack(world, guard, attacker);
            world.allow_refusal(attack);
        }
    }
    Ok(())
}
