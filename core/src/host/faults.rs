//! Logs faults, counts them and shows them to staff.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use super::Hub;
use crate::protocol::Fault;

crate::messages! {
    FAULT("staff-fault") = "Fault: { $cause }";
}

/// No more than `LATEST_KEPT` faults are told in this span, and each only once.
const QUIET_SPAN: Duration = Duration::from_secs(60);
const LATEST_KEPT: usize = 20;

/// The faults that were last told, oldest first.
#[derive(Default)]
pub(super) struct RecentFaults(VecDeque<(Instant, Fault)>);

impl RecentFaults {
    /// Returns whether it is to be told.
    fn admit(&mut self, fault: &Fault) -> bool {
        let is_fresh = |told: &Instant| told.elapsed() < QUIET_SPAN;
        let is_repeat = self.0.iter().any(|(told, known)| known == fault && is_fresh(told));
        let is_flood = self.0.len() == LATEST_KEPT && is_fresh(&self.0[0].0);
        if is_repeat || is_flood {
            return false;
        }
        if self.0.len() == LATEST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back((Instant::now(), fault.clone()));
        true
    }
}

impl Hub {
    pub(super) fn announce_faults(&self) {
        let faults = self.sim().world_mut().take_faults();
        for fault in faults {
            self.0.meter.borrow_mut().totals.faults += 1;
            if self.0.recent_faults.borrow_mut().admit(&fault) {
                tracing::error!("{fault}");
                self.sim().world_mut().tell_staff(&FAULT.with("cause", &fault));
            }
        }
    }

    /// Those told since this was last asked. A test or a playtest fails on any.
    pub fn take_recent_faults(&self) -> Vec<Fault> {
        self.0.recent_faults.take().0.into_iter().map(|(_, fault)| fault).collect()
    }
}
