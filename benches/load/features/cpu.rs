//! Exact CPU time, to which a busy machine adds little.

use std::{cell::Cell, time::Duration};

use rustix::time::{ClockId, clock_gettime};

thread_local! {
    static TURN_BEGAN: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static LONGEST_TURN: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub fn of_this_thread() -> Duration {
    liegeward_os::thread_cpu_time().unwrap_or_default()
}

pub fn of_this_process() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// A turn is what a thread does between two waits.
pub fn end_turn() {
    let now = of_this_thread();
    LONGEST_TURN.set(LONGEST_TURN.get().max(now - TURN_BEGAN.replace(now)));
}

/// Of this thread, since this was last asked.
pub fn take_longest_turn() -> Duration {
    end_turn();
    LONGEST_TURN.take()
}
