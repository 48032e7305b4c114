//! Stops a script that runs too long. It counts steps, so that the same script always stops at the same place.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

/// A step is a call or a turn of a loop.
const STEPS_PER_RESUME: u64 = 150_000;
/// For all the scripts that one command or timer sets off.
const STEPS_PER_ACTION: u64 = 1_000_000;
pub(super) const MEMORY_BYTES: usize = 64 << 20;
/// Making a long string is one call, so memory is charged as steps too.
const BYTES_PER_STEP: usize = 64;
/// A last resort, for library calls that are slow but make nothing, such as a search of a huge string.
const REAL_TIME: Duration = Duration::from_secs(1);
/// Fewer steps than this are never blamed for the time: the machine was busy.
const STEPS_BEFORE_TIMING: u64 = 200;

pub(super) struct Budget {
    this_resume: Cell<u64>,
    this_action: Cell<u64>,
    memory: Cell<usize>,
    timed_from: Cell<Option<Instant>>,
}

impl Budget {
    pub fn new() -> Budget {
        Budget {
            this_resume: Cell::new(0),
            this_action: Cell::new(0),
            memory: Cell::new(0),
            timed_from: Cell::new(None),
        }
    }

    pub fn begin_action(&self) {
        self.this_action.set(0);
    }

    pub fn begin_resume(&self, memory: usize) {
        self.this_resume.set(0);
        self.memory.set(memory);
        self.timed_from.set(None);
    }

    /// Once this fails it keeps failing, so that `pcall` cannot carry on.
    pub fn spend(&self, steps: u64) -> mlua::Result<()> {
        for spent in [&self.this_resume, &self.this_action] {
            spent.set(spent.get() + steps);
        }
        if self.this_resume.get() > STEPS_BEFORE_TIMING && self.timed_from.get().is_none() {
            self.timed_from.set(Some(Instant::now()));
        }
        if self.this_resume.get() > STEPS_PER_RESUME {
            return Err(stopped(format!("it took over {STEPS_PER_RESUME} steps")));
        }
        if self.this_action.get() > STEPS_PER_ACTION {
            return Err(stopped(format!("scripts took over {STEPS_PER_ACTION} steps in all")));
        }
        if self.timed_from.get().is_some_and(|start| start.elapsed() > REAL_TIME) {
            return Err(stopped("it ran for over a second".to_owned()));
        }
        Ok(())
    }

    pub fn step(&self, memory: usize) -> mlua::Result<()> {
        let grown = memory.saturating_sub(self.memory.replace(memory));
        self.spend(1 + (grown / BYTES_PER_STEP) as u64)
    }
}

fn stopped(why: String) -> mlua::Error {
    mlua::Error::runtime(format!("the script was stopped, because {why}"))
}
