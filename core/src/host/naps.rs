//! Shares wake-ups under load. Going to sleep and waking for a single packet costs more than dealing with it, so a busy
//! thread stays asleep for a moment and then deals with all that has come.

use std::{
    cell::RefCell,
    io,
    time::{Duration, Instant},
};

use tokio::runtime::{Builder, Runtime};

/// From one wake-up to the next. With the system's slack, no input waits over 4 ms.
const PERIOD: Duration = Duration::from_micros(3700);
/// The thread naps once this many connections' inputs have come within one period.
const BUSY: u32 = 3;

thread_local! {
    static THIS_PERIOD: RefCell<Period> = RefCell::new(Period::starting(Instant::now()));
}

struct Period {
    began: Instant,
    inputs: u32,
}

impl Period {
    fn starting(began: Instant) -> Period {
        Period { began, inputs: 0 }
    }

    /// How long a thread that has nothing left to do should stay asleep, whatever comes. A nap ends the period.
    fn take_nap(&mut self, now: Instant) -> Duration {
        let left = PERIOD.saturating_sub(now - self.began);
        if self.inputs < BUSY && !left.is_zero() {
            return Duration::ZERO;
        }
        *self = Period::starting(now + left);
        left
    }
}

/// For the thread that a world and its sockets share.
pub fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().on_thread_park(nap_if_busy).build()
}

pub(super) fn count_input() {
    THIS_PERIOD.with_borrow_mut(|period| period.inputs = period.inputs.saturating_add(1));
}

fn nap_if_busy() {
    std::thread::sleep(THIS_PERIOD.with_borrow_mut(|period| period.take_nap(Instant::now())));
}

#[test]
fn only_a_busy_thread_naps_and_only_to_the_end_of_the_period() {
    let (began, moment) = (Instant::now(), Duration::from_millis(1));
    let mut period = Period { began, inputs: BUSY - 1 };
    assert_eq!(period.take_nap(began + moment), Duration::ZERO);

    period.inputs += 1;
    assert_eq!(period.take_nap(began + moment), PERIOD - moment);
    assert_eq!((period.began, period.inputs), (began + PERIOD, 0));

    period.inputs = BUSY;
    assert_eq!(period.take_nap(began + PERIOD * 3), Duration::ZERO);
    assert_eq!((period.began, period.inputs), (began + PERIOD * 3, 0));
}
