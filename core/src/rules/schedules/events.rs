//! World events: starting, stopping and listing them by the ids of their templates.

use std::time::Duration;

use serde_json::json;

use super::{
    belongings::{self, NOT_RUNNING},
    queue,
    state::{Belongings, Moment, ScheduleId, Timing},
};
use crate::{
    content::events::{DurationText, WorldEvent},
    model::{Key, MobileId, Prop},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    UNKNOWN("event-unknown") = "There is no event { $event }.";
    ALREADY_RUNNING("event-already-running") = "The event { $event } is running already.";
}

pub struct EventSummary {
    pub id: Key,
    pub name: String,
    pub is_running: bool,
    pub starts_in: Option<Duration>,
    pub ends_in: Option<Duration>,
}

pub fn list_events(world: &World) -> Vec<EventSummary> {
    let summary = |(id, event): (&Key, &WorldEvent)| EventSummary {
        id: id.clone(),
        name: event.name.clone(),
        is_running: is_running(world, id),
        starts_in: queue::wait_for(world, &ScheduleId::StartOfEvent(id.clone())),
        ends_in: queue::wait_for(world, &ScheduleId::EndOfEvent(id.clone())),
    };
    world.content.events.iter().map(summary).collect()
}

pub fn is_running(world: &World, id: &str) -> bool {
    world.tables.schedules.running.contains_key(id)
}

pub(super) fn start(world: &mut World, id: &str) -> Outcome {
    let event = world.content.events.get(id).ok_or_else(|| UNKNOWN.with("event", id))?;
    ALREADY_RUNNING.with("event", id).when(is_running(world, id))?;
    let end = event.lasts.map(|DurationText(span)| Moment::World(world.now() + span));
    begin(world, id, end);
    Ok(())
}

/// One whose time came while the server was down runs for what is left of it.
pub(super) fn start_on_schedule(world: &mut World, id: &str, timing: &Timing) -> Outcome {
    let Some(event) = world.content.events.get(id).filter(|_| !is_running(world, id)) else { return Ok(()) };
    let (Timing::At(_), Some(DurationText(lasts))) = (timing, event.lasts) else { return start(world, id) };
    let now = world.wall_clock();
    if let Some(began) = timing.next_wall_time(now.minus(lasts)).filter(|&began| began <= now) {
        begin(world, id, Some(Moment::Wall(began.plus(lasts))));
    }
    Ok(())
}

fn begin(world: &mut World, id: &str, end: Option<Moment>) {
    world.tables.schedules.running.insert(id.into(), Belongings::default());
    if let Some(end) = end {
        queue::set_once(world, ScheduleId::EndOfEvent(id.into()), end);
    }
    call_hook(world, id, "on_start", Vec::new());
}

/// Cancels the event's schedules, and clears away what it adopted.
pub fn stop_event(world: &mut World, id: &str) -> Outcome {
    let survivors = belongings::creatures(world, id).len();
    let own = world.tables.schedules.running.remove(id).ok_or_else(|| NOT_RUNNING.with("event", id))?;
    let schedules = world.tables.schedules.schedules.iter();
    let calls = schedules.filter(|(_, it)| it.call.as_ref().is_some_and(|call| call.event.as_deref() == Some(id)));
    let calls: Vec<_> = calls.map(|(schedule, _)| schedule.clone()).collect();
    for schedule in calls.into_iter().chain([ScheduleId::EndOfEvent(id.into())]) {
        queue::cancel(world, &schedule);
    }
    call_hook(world, id, "on_stop", vec![json!(survivors)]);
    belongings::give_up(world, id.into(), own);
    Ok(())
}

pub(super) fn creature_died(world: &mut World, victim: MobileId, killer: Option<MobileId>) {
    if let Some(event) = belongings::forget(world, victim.into()) {
        call_hook(world, &event, "on_death", vec![json!(victim), json!(killer)]);
    }
}

fn call_hook(world: &mut World, id: &str, hook: &str, mut args: Vec<Prop>) {
    if let Some(script) = world.content.events.get(id).map(|event| format!("events.{}", event.script_id)) {
        args.insert(0, json!(id));
        world.call_script_if_defined(&script, hook, args);
    }
}

/// Brings the starts in line with the templates, and stops each event that they no longer have.
pub(super) fn review(world: &mut World) {
    let content = world.content.clone();
    let timing_of = |id: &Key| match content.events.get(id).filter(|event| !event.paused)? {
        WorldEvent { every: Some(DurationText(span)), .. } => Some(Timing::Every(*span)),
        WorldEvent { at, .. } => Some(Timing::At(at.clone())),
    };
    for schedule in world.tables.schedules.schedules.keys().cloned().collect::<Vec<_>>() {
        if matches!(&schedule, ScheduleId::StartOfEvent(id) if timing_of(id).is_none()) {
            queue::cancel(world, &schedule);
        }
    }
    for id in content.events.keys() {
        if let Some(timing) = timing_of(id) {
            queue::set(world, ScheduleId::StartOfEvent(id.clone()), timing, None);
        }
    }
    for id in world.tables.schedules.running.keys().cloned().collect::<Vec<_>>() {
        if !content.events.contains_key(&id) {
            let stopped = stop_event(world, &id);
            world.expect_success("stopping an event whose template is gone", stopped);
        }
    }
}
