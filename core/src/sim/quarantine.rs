//! Keeps whatever panicked from running again for a while, so that recovery cannot loop.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    panic::Location,
    time::Duration,
};

use crate::model::{EntityId, Key, Time};

/// It doubles with each panic of that kind.
const FIRST_SUSPENSION: Duration = Duration::from_mins(10);
const LONGEST_SUSPENSION: Duration = Duration::from_hours(24);
/// Once a kind has panicked for this many entities, it is suspended for all.
const ENTITIES_BEFORE_ALL: usize = 3;

/// One piece of the simulation's work.
#[derive(Clone, Debug)]
pub struct Job {
    pub kind: JobKind,
    /// The player or the thing that it is done for.
    pub entity: Option<EntityId>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JobKind {
    /// With whatever tells its uses apart, such as the verb, the form or the item's template.
    Command(&'static str, Key),
    StoredTimer(Key),
    TemporaryTimer(&'static Location<'static>),
    /// Of the creatures of that template.
    Think(Key),
    /// Entering or leaving the world.
    Session,
    /// An input from the cluster, of that kind.
    Cluster(Key),
}

impl fmt::Display for Job {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            JobKind::Command(name, detail) if detail.is_empty() => write!(out, "the command {name}")?,
            JobKind::Command(name, detail) => write!(out, "the command {name} ({detail})")?,
            JobKind::StoredTimer(name) => write!(out, "the timer {name}")?,
            JobKind::TemporaryTimer(origin) => write!(out, "the timer set at {origin}")?,
            JobKind::Think(template) => write!(out, "the turn ({template})")?,
            JobKind::Cluster(kind) => write!(out, "the cluster's {kind}")?,
            JobKind::Session => write!(out, "the login or logout")?,
        }
        match self.entity {
            Some(entity) => write!(out, " of {entity}"),
            None => Ok(()),
        }
    }
}

#[derive(Default)]
pub(super) struct Quarantine {
    /// What a panic now would be blamed on.
    pub running: Option<Job>,
    suspensions: BTreeMap<JobKind, Suspension>,
}

#[derive(Default)]
struct Suspension {
    panics: u32,
    entities: BTreeSet<Option<EntityId>>,
    until: Time,
}

impl Quarantine {
    /// Notes the job as the one that runs, or else says until when it may not.
    pub fn begin(&mut self, job: Job, now: Time) -> Result<(), Time> {
        if let Some(suspension) = self.suspensions.get(&job.kind)
            && now < suspension.until
            && (suspension.entities.len() >= ENTITIES_BEFORE_ALL || suspension.entities.contains(&job.entity))
        {
            return Err(suspension.until);
        }
        self.running = Some(job);
        Ok(())
    }

    /// Returns for how long.
    pub fn suspend(&mut self, job: &Job, now: Time) -> Duration {
        let suspension = self.suspensions.entry(job.kind.clone()).or_default();
        let span = FIRST_SUSPENSION.saturating_mul(2u32.saturating_pow(suspension.panics)).min(LONGEST_SUSPENSION);
        suspension.panics += 1;
        suspension.entities.insert(job.entity);
        suspension.until = now + span;
        span
    }

    pub fn lift_all(&mut self) {
        self.suspensions.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trade_of(player: u32) -> Job {
        Job { kind: JobKind::Command("Trade", Key::default()), entity: Some(player.into()) }
    }

    #[test]
    fn a_job_is_suspended_for_its_entity_and_after_three_entities_for_all() {
        let mut quarantine = Quarantine::default();
        quarantine.suspend(&trade_of(1), Time(0));
        assert_eq!(quarantine.begin(trade_of(1), Time(599_999)), Err(Time(600_000)));
        assert_eq!(quarantine.begin(trade_of(1), Time(600_000)), Ok(()));
        quarantine.suspend(&trade_of(2), Time(0));
        assert_eq!(quarantine.begin(trade_of(9), Time(0)), Ok(()));
        quarantine.suspend(&trade_of(3), Time(0));
        assert!(quarantine.begin(trade_of(9), Time(0)).is_err());
        assert_eq!(quarantine.begin(Job { kind: JobKind::Session, ..trade_of(1) }, Time(0)), Ok(()));
    }

    #[test]
    fn each_panic_doubles_the_wait_up_to_a_day() {
        let mut quarantine = Quarantine::default();
        let minutes: Vec<_> = (0..40).map(|_| quarantine.suspend(&trade_of(1), Time(0)).as_secs() / 60).collect();
        assert_eq!((&minutes[..3], minutes[39]), (&[10, 20, 40][..], 24 * 60));
    }
}
