//! Shares wake-ups under load. Going to sleep and waking for a single packet costs more than dealing with it, so a busy
//! thread stays asleep for a moment and then deals with all that has come.

use std::{
    cell::Cell,
    io,
    time::{Duration, Instant},
};

use tokio::runtime::{Builder, Runtime};

/// From one wake-up to the next. With the system's slack, no input waits over 4 ms.
const PERIOD: Duration = Duration::from_micros(3700);
/// The thread naps once this many connections' inputs have come within one period.
const BUSY: u32 = 3;

thread_local! {
    static PERIOD_BEGAN: Cell<Instant> = Cell::new(Instant::now());
    static INPUTS: Cell<u32> = const { Cell::new(0) };
}

/// For the thread that a world and its sockets share.
pub fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().on_thread_park(nap_if_busy).build()
}

pub(super) fn count_input() {
    INPUTS.set(INPUTS.get().saturating_add(1));
}

/// Called when the thread has nothing left to do.
fn nap_if_busy() {
    let left = PERIOD.saturating_sub(PERIOD_BEGAN.get().elapsed());
    if INPUTS.get() >= BUSY {
        std::thread::sleep(left);
    } else if !left.is_zero() {
        return;
    }
    PERIOD_BEGAN.set(Instant::now());
    INPUTS.set(0);
}
