//! The CPU time of a thread.

use std::time::Duration;

/// Windows counts it in steps of 15 ms, which is too coarse to be of use.
pub fn thread_cpu_time() -> Option<Duration> {
    None
}
