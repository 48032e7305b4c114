//! The clock, and the queue of what is due.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use super::World;
use crate::{
    model::{Alarms, EntityId, Key, MobileId, Time},
    protocol::Outcome,
};

/// In a long hurry, a creature thinks about this many times in the span that is left.
const THINKS_IN_A_HURRY: u32 = 1200;

/// A named timer that is stored with its entity, and so survives a restart. Its subject lists it in `alarms`.
pub struct Alarm {
    pub name: &'static str,
    /// A refusal means that there was nothing left to do.
    pub ring: fn(&mut World, EntityId) -> Outcome,
}

pub enum Due {
    Alarm(EntityId, Key),
    Task(Box<dyn FnOnce(&mut World)>),
    Think(MobileId),
}

#[derive(Default)]
pub(super) struct Timers {
    alarms: BTreeSet<(Time, EntityId, Key)>,
    /// What ends with the process.
    passing: BTreeMap<Time, VecDeque<Due>>,
}

impl Timers {
    fn push(&mut self, at: Time, due: Due) {
        self.passing.entry(at).or_default().push_back(due);
    }

    pub(super) fn index(&mut self, entity: EntityId, alarms: &Alarms) {
        self.alarms.extend(alarms.iter().map(|(name, &at)| (at, entity, name.clone())));
    }

    pub(super) fn forget(&mut self, entity: EntityId, alarms: &Alarms) {
        for (name, &at) in alarms {
            self.alarms.remove(&(at, entity, name.clone()));
        }
    }
}

impl World {
    /// Sets the alarm, or moves it.
    pub fn set_alarm(&mut self, entity: impl Into<EntityId>, alarm: &Alarm, at: Time) {
        self.set_alarm_named(entity.into(), alarm.name, Some(at));
    }

    pub fn cancel_alarm(&mut self, entity: impl Into<EntityId>, alarm: &Alarm) {
        self.set_alarm_named(entity.into(), alarm.name, None);
    }

    pub fn alarm_time(&self, entity: impl Into<EntityId>, alarm: &Alarm) -> Option<Time> {
        self.alarms_of(entity.into())?.get(alarm.name).copied()
    }

    pub fn alarms_of(&self, entity: EntityId) -> Option<&Alarms> {
        match entity {
            EntityId::Mobile(id) => Some(&self.mobile(id).ok()?.alarms),
            EntityId::Item(id) => Some(&self.item(id).ok()?.details().alarms),
        }
    }

    pub fn set_alarm_named(&mut self, entity: EntityId, name: &str, at: Option<Time>) {
        if self.alarms_of(entity).is_none_or(|alarms| alarms.get(name) == at.as_ref()) {
            return;
        }
        let alarms = match entity {
            EntityId::Mobile(id) => self.mobiles.get_mut(id.0).map(|mobile| &mut mobile.alarms),
            EntityId::Item(id) => self.items.get_mut(id.0).map(|item| &mut item.details_mut().alarms),
        };
        let Some(alarms) = alarms else { return };
        if let Some((name, was)) = alarms.remove_entry(name) {
            self.timers.alarms.remove(&(was, entity, name));
        }
        if let Some(at) = at {
            alarms.insert(name.into(), at);
            self.timers.alarms.insert((at, entity, name.into()));
        }
        self.unsaved.entities.insert(entity);
    }

    /// A timer that ends with the process: a swing, a cast, a step. The task must look again at all that it needs.
    pub fn after(&mut self, delay: Duration, task: impl FnOnce(&mut World) -> Outcome + 'static) {
        self.timers.push(self.now + delay, Due::Task(Box::new(|world| drop(task(world)))));
    }

    pub(super) fn schedule_think(&mut self, creature: MobileId, delay: Duration) {
        self.timers.push(self.now + delay, Due::Think(creature));
    }

    /// Days of strolling would take minutes to play out, so minds slow down while much of a hurry is left.
    pub(super) fn think_interval(&self) -> Duration {
        let usual = Duration::from_millis(self.settings().ultima.npcs.think_interval_ms.0.into());
        usual.max(self.hurry_until.since(self.now) / THINKS_IN_A_HURRY)
    }

    /// The next thing due by `until`, with the clock moved to it. With nothing due, the clock moves to `until`.
    pub fn next_due(&mut self, until: Time) -> Option<Due> {
        let alarm = self.timers.alarms.first().map(|&(at, ..)| at);
        let passing = self.timers.passing.first_key_value().map(|(&at, _)| at);
        let first = alarm.into_iter().chain(passing).min().filter(|&at| at <= until);
        self.now = self.now.max(first.unwrap_or(until));
        if alarm == Some(first?) {
            let (_, entity, name) = self.timers.alarms.pop_first()?;
            self.set_alarm_named(entity, &name, None);
            return Some(Due::Alarm(entity, name));
        }
        let mut earliest = self.timers.passing.first_entry()?;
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
