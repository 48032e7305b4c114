//! What a heavy load costs a walker. With a light one, running is free.

use super::recovery::recover;
use crate::{
    model::{Grams, Mobile, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    TOO_TIRED("skills-too-tired", cliloc 500109) =
        "You are too fatigued to move, because you are carrying too much weight!";
    OVERLOADED("skills-overloaded") = "You are overloaded, and each step tires you. Drop or bank something.";
}

/// On foot with over half of a full load, running costs a point of stamina in this many steps.
const LADEN_STEPS_A_POINT: u8 = 16;

/// Every step asks, so this reads the status last sent rather than weigh the pack. Nobody feels half of a
/// full load, and ghosts and staff feel none.
fn burden(world: &World, walker: &Mobile) -> Grams {
    let load = world.online_state(walker.id).ok().and_then(|online_state| Some(online_state.status.as_ref()?.load));
    let is_felt = |load: &Grams| load.times(2) > walker.max_load() && walker.is_alive() && !walker.power().is_staff();
    load.filter(is_felt).unwrap_or(Grams(0))
}

pub fn is_overloaded(world: &World, walker: &Mobile) -> bool {
    burden(world, walker) > walker.max_load()
}

pub fn may_step(world: &World, walker: &Mobile) -> Outcome {
    TOO_TIRED.when(walker.stamina.now == 0 && is_overloaded(world, walker))
}

pub(super) fn tire(world: &mut World, id: MobileId, running: bool) -> Outcome {
    let walker = world.mobile(id)?;
    let (load, limit, mounted) = (burden(world, walker), walker.max_load(), walker.mount.is_some());
    let cost = if load > limit {
        if walker.stamina.is_full() {
            world.tell(id, OVERLOADED);
        }
        let cost = (5 + (load.stones() - limit.stones()) / 25).min(1000) as i32;
        if mounted {
            cost / 3
        } else if running {
            cost * 2
        } else {
            cost
        }
    } else if running && !mounted && load > Grams(0) {
        let steps = &mut world.online_state_mut(id)?.learner.laden_steps;
        *steps = (*steps + 1) % LADEN_STEPS_A_POINT;
        i32::from(*steps == 0)
    } else {
        0
    };
    if cost == 0 {
        return Ok(());
    }
    world.mobile_mut(id)?.stamina.add(-cost);
    recover(world, id)
}
