//! What happens at set times, and outlasts a reload and a restart: the calls that scripts schedule, and world events.

mod belongings;
mod events;
mod queue;
pub mod state;

use std::time::Duration;

pub use belongings::{adopt, creatures};
pub use events::{EventSummary, is_running, list_events, stop_event};
use state::{ScheduleId, ScheduledCall, Timing};

use super::module::RuleModule;
use crate::{
    model::Key,
    protocol::Outcome,
    world::{GameEvent, World},
};

crate::messages! {
    TOO_MANY("schedule-too-many") = "There can be { $most } schedules at once.";
    PAST("schedule-past") = "That time has passed.";
}

const MAX_SCHEDULES: usize = 1000;
/// The wall clock can jump, so no wait for it is trusted for longer.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

pub struct Schedules;

impl RuleModule for Schedules {
    fn start(&self, world: &mut World) {
        belongings::clear_away(world);
        self.reloaded(world);
    }

    fn reloaded(&self, world: &mut World) {
        events::review(world);
        look_after(world, Duration::ZERO);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::Died { victim, killer, .. } => events::creature_died(world, *victim, *killer),
            GameEvent::Tamed { creature, .. } => drop(belongings::forget(world, (*creature).into())),
            GameEvent::Removed(mobile) => drop(belongings::forget(world, mobile.id.into())),
            GameEvent::Took { item, .. } => drop(belongings::forget(world, (*item).into())),
            GameEvent::ItemRemoved(item) => drop(belongings::forget(world, item.id.into())),
            _ => {}
        }
        Ok(())
    }
}

pub fn start_event(world: &mut World, id: &str) -> Outcome {
    events::start(world, id)?;
    look_after(world, Duration::ZERO);
    Ok(())
}

/// In place of any of that name.
pub fn set_call(world: &mut World, name: &str, timing: Timing, call: ScheduledCall) -> Outcome {
    let (id, schedules) = (ScheduleId::Call(name.into()), &world.tables.schedules.schedules);
    TOO_MANY.with("most", MAX_SCHEDULES).when(schedules.len() >= MAX_SCHEDULES && !schedules.contains_key(&id))?;
    if let Some(event) = &call.event {
        belongings::NOT_RUNNING.with("event", event).unless(is_running(world, event))?;
    }
    PAST.unless(queue::set(world, id, timing, Some(call)))?;
    look_after(world, Duration::ZERO);
    Ok(())
}

pub fn cancel_call(world: &mut World, name: &str) -> bool {
    queue::cancel(world, &ScheduleId::Call(name.into()))
}

pub fn wait_for_call(world: &World, name: &str) -> Option<Duration> {
    queue::wait_for(world, &ScheduleId::Call(name.into()))
}

/// By name.
pub fn calls(world: &World) -> impl Iterator<Item = (&Key, &ScheduledCall)> {
    world.tables.schedules.schedules.iter().filter_map(|(id, schedule)| match id {
        ScheduleId::Call(name) => Some((name, schedule.call.as_ref()?)),
        _ => None,
    })
}

/// One timer serves all schedules, and none runs while there are none.
fn look_after(world: &mut World, wait: Duration) {
    let at = world.now() + wait;
    if world.tables.schedules.next_look.is_some_and(|earlier| earlier <= at) {
        return;
    }
    world.tables.schedules.next_look = Some(at);
    world.after(wait, move |world| {
        if world.tables.schedules.next_look != Some(at) {
            return Ok(());
        }
        world.tables.schedules.next_look = None;
        run_first_if_due(world)
    });
}

/// One at a time, so that each call has a budget of its own.
fn run_first_if_due(world: &mut World) -> Outcome {
    let Some((id, wait)) = queue::first(world) else { return Ok(()) };
    look_after(world, wait.min(LONGEST_SLEEP));
    if !wait.is_zero() {
        return Ok(());
    }
    let Some(schedule) = queue::advance(world, &id) else { return Ok(()) };
    if let Some(call) = schedule.call {
        world.call_script(&call.script, &call.function, vec![call.data]);
    }
    match id {
        ScheduleId::Call(_) => Ok(()),
        ScheduleId::StartOfEvent(event) => events::start_on_schedule(world, &event, &schedule.timing),
        ScheduleId::EndOfEvent(event) => stop_event(world, &event),
    }
}
