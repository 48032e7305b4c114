//! The clock, and the queue of what is due.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    panic::Location,
    time::Duration,
};

use super::{DialogCallback, World};
use crate::{
    model::{EntityId, ItemId, Key, MobileId, Time, TimerDeadlines, WallTime},
    protocol::{Failure, Outcome},
};

/// In a long hurry, a creature thinks about this many times in the span that is left.
const THINKS_IN_A_HURRY: u32 = 1200;

/// A named timer that is stored with its entity, and so survives a restart. Its rule module lists it in `timers`.
pub struct StoredTimer {
    pub name: &'static str,
    action: TimerAction,
}

/// With nothing left to do, it returns `Ok`: a refusal would reach nobody, and so counts as a fault.
enum TimerAction {
    OnMobile(fn(&mut World, MobileId) -> Outcome),
    OnItem(fn(&mut World, ItemId) -> Outcome),
}

impl StoredTimer {
    pub const fn on_mobile(name: &'static str, run: fn(&mut World, MobileId) -> Outcome) -> StoredTimer {
        StoredTimer { name, action: TimerAction::OnMobile(run) }
    }

    pub const fn on_item(name: &'static str, run: fn(&mut World, ItemId) -> Outcome) -> StoredTimer {
        StoredTimer { name, action: TimerAction::OnItem(run) }
    }

    pub fn run(&self, world: &mut World, entity: EntityId) -> Outcome {
        match (&self.action, entity) {
            (TimerAction::OnMobile(run), EntityId::Mobile(id)) => run(world, id),
            (TimerAction::OnItem(run), EntityId::Item(id)) => run(world, id),
            _ => Err(Failure::fault("it is set on the wrong kind of thing")),
        }
    }
}

pub enum DueTimer {
    StoredTimer(EntityId, Key),
    /// With the place in the code that set it.
    Task(&'static Location<'static>, DialogCallback),
    Think(MobileId),
}

#[derive(Default)]
pub(super) struct Timers {
    stored: BTreeSet<(Time, EntityId, Key)>,
    /// What ends with the process.
    temporary: BTreeMap<Time, VecDeque<DueTimer>>,
    /// As the host last read it.
    pub(super) wall_clock: Option<WallTime>,
}

impl Timers {
    fn first_due(&self) -> Option<Time> {
        let stored = self.stored.first().map(|&(at, ..)| at);
        stored.into_iter().chain(self.temporary.keys().next().copied()).min()
    }

    fn push(&mut self, at: Time, due: DueTimer) {
        self.temporary.entry(at).or_default().push_back(due);
    }

    pub(super) fn index(&mut self, entity: EntityId, timers: &TimerDeadlines) {
        self.stored.extend(timers.iter().map(|(name, &at)| (at, entity, name.clone())));
    }

    pub(super) fn forget(&mut self, entity: EntityId, timers: &TimerDeadlines) {
        for (name, &at) in timers {
            self.stored.remove(&(at, entity, name.clone()));
        }
    }
}

impl World {
    /// The real time, if the host brings it. On a manual clock it does not, and this follows world time instead.
    pub fn wall_clock(&self) -> WallTime {
        self.timers.wall_clock.unwrap_or(WallTime::MANUAL_START.plus(self.now.since(Time(0))))
    }

    pub fn set_wall_clock(&mut self, time: WallTime) {
        self.timers.wall_clock = Some(time);
    }

    /// Sets the timer, or moves it.
    pub fn set_timer(&mut self, entity: impl Into<EntityId>, timer: &StoredTimer, at: Time) {
        self.set_timer_named(entity.into(), timer.name, Some(at));
    }

    pub fn cancel_timer(&mut self, entity: impl Into<EntityId>, timer: &StoredTimer) {
        self.set_timer_named(entity.into(), timer.name, None);
    }

    pub fn timer_deadline(&self, entity: impl Into<EntityId>, timer: &StoredTimer) -> Option<Time> {
        self.timers_of(entity.into())?.get(timer.name).copied()
    }

    pub fn timers_of(&self, entity: EntityId) -> Option<&TimerDeadlines> {
        match entity {
            EntityId::Mobile(id) => Some(&self.mobile(id).ok()?.timers),
            EntityId::Item(id) => Some(&self.item(id).ok()?.details().timers),
        }
    }

    pub fn set_timer_named(&mut self, entity: EntityId, name: &str, at: Option<Time>) {
        if self.timers_of(entity).is_none_or(|timers| timers.get(name) == at.as_ref()) {
            return;
        }
        let timers = match entity {
            EntityId::Mobile(id) => self.mobiles.get_mut(id.0).map(|mobile| &mut mobile.timers),
            EntityId::Item(id) => self.items.get_mut(id.0).map(|item| &mut item.details_mut().timers),
        };
        let Some(timers) = timers else { return };
        if let Some((name, was)) = timers.remove_entry(name) {
            self.timers.stored.remove(&(was, entity, name));
        }
        if let Some(at) = at {
            timers.insert(name.into(), at);
            self.timers.stored.insert((at, entity, name.into()));
        }
        self.unsaved.entities.insert(entity);
    }

    /// A timer that ends with the process: a swing, a cast, a step. The task must look again at all that it needs.
    #[track_caller]
    pub fn after(&mut self, delay: Duration, task: impl FnOnce(&mut World) -> Outcome + 'static) {
        self.timers.push(self.now + delay, DueTimer::Task(Location::caller(), Box::new(task)));
    }

    /// For a list of any length, such as a guild or all who are online, so that neither this nor a checkpoint holds
    /// the world for long. The first few are dealt with now, and a restart drops those that are left.
    pub fn a_few_at_a_time(
        &mut self,
        mobiles: impl Into<VecDeque<MobileId>>,
        each: impl Fn(&mut World, MobileId) + 'static,
    ) {
        const AT_ONCE: usize = 4;
        const PAUSE: Duration = Duration::from_millis(20);
        let mut left: VecDeque<MobileId> = mobiles.into();
        for mobile in left.drain(..left.len().min(AT_ONCE)) {
            each(self, mobile);
        }
        if !left.is_empty() {
            self.after(PAUSE, move |world| {
                world.a_few_at_a_time(left, each);
                Ok(())
            });
        }
    }

    /// Puts a timer that came due back in the queue.
    pub fn schedule(&mut self, at: Time, timer: DueTimer) {
        self.timers.push(at, timer);
    }

    pub(super) fn schedule_think(&mut self, creature: MobileId, delay: Duration) {
        self.timers.push(self.now + delay, DueTimer::Think(creature));
    }

    /// Days of strolling would take minutes to play out, so minds slow down while much of a hurry is left.
    pub(super) fn think_interval(&self) -> Duration {
        let usual = Duration::from_millis(self.settings().ultima.npcs.think_interval_ms.0.into());
        usual.max(self.hurry_until.since(self.now) / THINKS_IN_A_HURRY)
    }

    pub fn until_next_timer(&self) -> Option<Duration> {
        self.timers.first_due().map(|at| at.since(self.now))
    }

    /// The next thing due by `until`, with the clock moved to it. With nothing due, the clock moves to `until`.
    pub fn next_due(&mut self, until: Time) -> Option<DueTimer> {
        let timer = self.timers.stored.first().map(|&(at, ..)| at);
        let first = self.timers.first_due().filter(|&at| at <= until);
        self.now = self.now.max(first.unwrap_or(until));
        if timer == Some(first?) {
            let (_, entity, name) = self.timers.stored.pop_first()?;
            self.set_timer_named(entity, &name, None);
            return Some(DueTimer::StoredTimer(entity, name));
        }
        let mut earliest = self.timers.temporary.first_entry()?;
        let due = earliest.get_mut().pop_front();
        if earliest.get().is_empty() {
            earliest.remove();
        }
        due
    }

    /// Asks the host to run the world to that time as fast as it can.
    pub fn hurry_to(&mut self, time: Time) {
        self.hurry_until = self.hurry_until.max(time);
    }

    pub fn hurry(&self) -> Option<Time> {
        Some(self.hurry_until).filter(|&until| until > self.now)
    }
}
