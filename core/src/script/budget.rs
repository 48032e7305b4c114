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
pub(super) const BYTES_PER_STEP: usize = 64;
/// A last resort, for steps that are slow but make nothing, such as comparing huge strings.
const REAL_TIME: Duration = Duration::from_millis(850);

pub(super) struct Budget {
    this_resume: Cell<u64>,
    this_action: Cell<u64>,
    memory: Cell<usize>,
    began: Cell<Instant>,
    last_step: Cell<Instant>,
    /// The longest that one step has taken. It is not counted, since the machine may have been busy.
    longest_step: Cell<Duration>,
}

impl Budget {
    pub fn new() -> Budget {
        Budget {
            this_resume: Cell::new(0),
            this_action: Cell::new(0),
            memory: Cell::new(0),
            began: Cell::new(Instant::now()),
            last_step: Cell::new(Instant::now()),
            longest_step: Cell::default(),
        }
    }

    pub fn begin_action(&self) {
        self.this_action.set(0);
    }

    pub fn begin_resume(&self, memory: usize) {
        self.this_resume.set(0);
        self.memory.set(memory);
        self.began.set(Instant::now());
        self.last_step.set(self.began.get());
        self.longest_step.take();
    }

    /// Once this fails it keeps failing, so that `pcall` cannot carry on.
    pub fn spend(&self, steps: u64) -> mlua::Result<()> {
        for spent in [&self.this_resume, &self.this_action] {
            spent.set(spent.get().saturating_add(steps));
        }
        if self.this_resume.get() > STEPS_PER_RESUME {
            return Err(stopped(format!("it took over {STEPS_PER_RESUME} steps")));
        }
        if self.this_action.get() > STEPS_PER_ACTION {
            return Err(stopped(format!("scripts took over {STEPS_PER_ACTION} steps in all")));
        }
        if self.time_taken() > REAL_TIME {
            return Err(stopped("it ran for nearly a second".to_owned()));
        }
        Ok(())
    }

    /// For steps that were the server's and not the script's.
    pub fn refund(&self, steps: u64) {
        for spent in [&self.this_resume, &self.this_action] {
            spent.set(spent.get().saturating_sub(steps));
        }
    }

    fn time_taken(&self) -> Duration {
        let now = Instant::now();
        let step = now - self.last_step.replace(now);
        self.longest_step.set(self.longest_step.get().max(step));
        now - self.began.get() - self.longest_step.get()
    }

    pub fn step(&self, memory: usize) -> mlua::Result<()> {
        let grown = memory.saturating_sub(self.memory.replace(memory));
        self.spend(1 + (grown / BYTES_PER_STEP) as u64)
    }
}

fn stopped(why: String) -> mlua::Error {
    mlua::Error::runtime(format!("the script was stopped, because {why}"))
}
