//! How a creature with no opponent feels: at ease, wary or in flight, and when it next looks about.

use std::time::Duration;

use super::{
    fights::{call_off, stop_fighting},
    state::IdleBehaviour,
    threat,
};
use crate::{
    model::{Mobile, MobileId},
    protocol::{Event, Outcome},
    world::{VIEW_RANGE, World},
};

crate::messages! {
    FLEES("combat-creature-flees") = "{ $creature } turns and flees.";
}

pub(super) const LOOK_INTERVAL: Duration = Duration::from_secs(2);
const WARINESS: Duration = Duration::from_secs(10);
const FLIGHT: Duration = Duration::from_secs(10);

/// Returns whether it is time to look about. If it is, the next look comes after the interval.
pub fn take_a_look(world: &mut World, id: MobileId, interval: Duration) -> Outcome<bool> {
    let now = world.now();
    let state = &mut world.mobile_mut_untracked(id)?.fighter;
    if now < state.next_look {
        return Ok(false);
    }
    state.next_look = now + interval;
    Ok(true)
}

pub(super) fn stay_wary(world: &mut World, id: MobileId) -> Outcome {
    world.mobile_mut_untracked(id)?.fighter.mood = IdleBehaviour::Wary { until: world.now() + WARINESS };
    threat::forget_all(world, id)
}

pub(super) fn is_withdrawing(world: &World, follower: &Mobile) -> bool {
    matches!(follower.fighter.mood, IdleBehaviour::Withdrawing { until } if world.now() < until)
}

/// Ends a creature's fights, and has it stand and start none for a while, or for what is left of a longer
/// calm. A blow still rouses it.
pub fn calm(world: &mut World, id: MobileId, span: Duration) -> Outcome {
    call_off(world, id);
    let until = world.now() + span;
    let mood = &mut world.mobile_mut_untracked(id)?.fighter.mood;
    if !matches!(*mood, IdleBehaviour::Wary { until: longer } if longer > until) {
        *mood = IdleBehaviour::Wary { until };
    }
    threat::forget_all(world, id)
}

/// What has just woken takes a moment before its first look.
pub(super) fn put_off_looking(world: &mut World, id: MobileId) -> Outcome {
    world.mobile_mut_untracked(id)?.fighter.next_look = world.now() + LOOK_INTERVAL;
    Ok(())
}

/// Players and followers never lose heart.
pub(super) fn is_beaten(world: &World, mobile: &Mobile) -> bool {
    let template = world.mobile_template(mobile);
    let percent = template.flee_at.unwrap_or(if template.has("animal") { 10 } else { 20 });
    !world.principal(mobile).is_player()
        && i32::from(mobile.hits.now) * 100 < i32::from(mobile.hits.max) * i32::from(percent)
}

pub(super) fn flee_if_beaten(world: &mut World, id: MobileId, from: MobileId) -> Outcome {
    if is_beaten(world, world.mobile(id)?) { flee(world, id, from) } else { Ok(()) }
}

pub(super) fn flee(world: &mut World, id: MobileId, from: MobileId) -> Outcome {
    stop_fighting(world, id);
    threat::forget_all(world, id)?;
    let now = world.now();
    let was = std::mem::replace(
        &mut world.mobile_mut_untracked(id)?.fighter.mood,
        IdleBehaviour::Fleeing { from, until: now + FLIGHT },
    );
    if !matches!(was, IdleBehaviour::Fleeing { until, .. } if now < until) {
        // After the blow that it runs from, and only if it lives through that.
        world.then(move |world| {
            if world.mobile(id).is_ok_and(Mobile::is_alive) {
                world.tell_others(
                    id,
                    VIEW_RANGE,
                    Event::Narration(FLEES.with("creature", world.definite_name(id)).into()),
                );
            }
        });
    }
    Ok(())
}
