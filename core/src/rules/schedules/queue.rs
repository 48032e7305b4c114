//! The stored schedules: setting them, and finding the one that is due.

use std::time::Duration;

use super::state::{Moment, Schedule, ScheduleId, ScheduledCall, Timing};
use crate::{model::WallTime, world::World};

impl Timing {
    /// From now on. `None` if all its times have passed.
    fn next(&self, world: &World) -> Option<Moment> {
        match self {
            Timing::After(span) | Timing::Every(span) => Some(Moment::World(world.now() + *span)),
            Timing::At(_) => self.next_wall_time(world.wall_clock()).map(Moment::Wall),
        }
    }

    pub(super) fn next_wall_time(&self, after: WallTime) -> Option<WallTime> {
        let Timing::At(patterns) = self else { return None };
        patterns.iter().filter_map(|pattern| pattern.next_after(after)).min()
    }
}

impl Moment {
    /// Negative once it has passed.
    fn milliseconds_off(self, world: &World) -> i128 {
        match self {
            Moment::World(time) => i128::from(time.0) - i128::from(world.now().0),
            Moment::Wall(time) => (i128::from(time.0) - i128::from(world.wall_clock().0)) * 1000,
        }
    }

    fn wait(self, world: &World) -> Duration {
        Duration::from_millis(self.milliseconds_off(world).clamp(0, u64::MAX.into()) as u64)
    }
}

/// One that repeats and has this timing already keeps its count. Returns whether it has a time still to come.
pub(super) fn set(world: &mut World, id: ScheduleId, timing: Timing, call: Option<ScheduledCall>) -> bool {
    let repeats = !matches!(timing, Timing::After(_));
    let earlier = world.tables.schedules.schedules.get(&id).filter(|earlier| repeats && earlier.timing == timing);
    let Some(due) = earlier.map(|earlier| earlier.due).or_else(|| timing.next(world)) else {
        cancel(world, &id);
        return false;
    };
    world.tables.schedules.schedules.insert(id, Schedule { timing, due, call });
    true
}

pub(super) fn set_once(world: &mut World, id: ScheduleId, due: Moment) {
    let timing = Timing::After(due.wait(world));
    world.tables.schedules.schedules.insert(id, Schedule { timing, due, call: None });
}

pub(super) fn cancel(world: &mut World, id: &ScheduleId) -> bool {
    world.tables.schedules.schedules.remove(id).is_some()
}

pub(super) fn wait_for(world: &World, id: &ScheduleId) -> Option<Duration> {
    Some(world.tables.schedules.schedules.get(id)?.due.wait(world))
}

/// The one that is due first, and the wait for it.
pub(super) fn first(world: &World) -> Option<(ScheduleId, Duration)> {
    let (id, schedule) =
        world.tables.schedules.schedules.iter().min_by_key(|(_, it)| it.due.milliseconds_off(world))?;
    Some((id.clone(), schedule.due.wait(world)))
}

/// Moves a schedule on to its next time from now, so that it runs once however many times it has missed.
pub(super) fn advance(world: &mut World, id: &ScheduleId) -> Option<Schedule> {
    let schedule = world.tables.schedules.schedules.remove(id)?;
    if !matches!(schedule.timing, Timing::After(_)) {
        set(world, id.clone(), schedule.timing.clone(), schedule.call.clone());
    }
    Some(schedule)
}
