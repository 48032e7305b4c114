//! Where a failure goes when no caller can deal with it. None is dropped unseen.

use std::fmt;

use super::World;
use crate::{
    model::MobileId,
    protocol::{Failure, Fault, Outcome},
};

/// The host takes them after every command, so more than this is one fault in a loop.
const MAX_WAITING: usize = 100;

#[derive(Default)]
pub(super) struct Faults {
    waiting: Vec<Fault>,
    count: u64,
}

impl World {
    /// Has the host log it, count it and show it to staff.
    pub fn report_fault(&mut self, fault: Fault) {
        self.faults.count += 1;
        if self.faults.waiting.len() < MAX_WAITING {
            self.faults.waiting.push(fault);
        }
    }

    /// Ends something that was done for a player, who is told why if it was refused.
    pub fn tell_if_refused<T>(&mut self, player: MobileId, outcome: Outcome<T>) {
        let Err(failure) = outcome else { return };
        if failure == Failure::Gone {
            return;
        }
        self.refuse(player, failure.message());
        if let Failure::Fault(fault) = failure {
            self.report_fault(*fault);
        }
    }

    /// Ends something that was only tried, such as a creature's step. A refusal is expected, and only a fault counts.
    pub fn allow_refusal<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        match outcome {
            Ok(value) => Some(value),
            Err(Failure::Refused(_) | Failure::Gone) => None,
            Err(Failure::Fault(fault)) => {
                self.report_fault(*fault);
                None
            }
        }
    }

    /// Ends something that nobody asked for. A refusal that would reach no player is a fault.
    pub fn expect_success<T>(&mut self, what: impl fmt::Display, outcome: Outcome<T>) {
        match outcome {
            Ok(_) | Err(Failure::Gone) => {}
            Err(Failure::Refused(why)) => self.report_fault(Fault(format!("{what} was refused: {why}"))),
            Err(Failure::Fault(fault)) => self.report_fault(Fault(format!("{what}: {fault}"))),
        }
    }

    pub fn take_faults(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.faults.waiting)
    }

    /// Since this world was loaded.
    pub fn fault_count(&self) -> u64 {
        self.faults.count
    }
}
