//! Runs the world's clock from the real one, in slices short enough that nobody waits.

use std::time::{Duration, Instant};

use super::Hub;
use crate::model::MobileId;

/// What other players do is held for no longer than this.
const TICK: Duration = Duration::from_millis(50);
/// The longest that timers hold the thread before the sockets get a turn.
const SLICE: Duration = Duration::from_millis(3);

pub(super) struct Pause {
    pub player: MobileId,
    pub ticket: u32,
    pub until: Instant,
}

impl Hub {
    /// Ticks for ever.
    pub async fn run(self) {
        self.0.caught_up.set(Instant::now());
        let mut next_tick = Instant::now();
        loop {
            let behind = !self.run_slice();
            self.end_pauses();
            self.dispatch();
            if Instant::now() >= next_tick {
                next_tick = Instant::now() + TICK;
                self.flush();
            }
            if behind {
                tokio::task::yield_now().await;
            } else {
                tokio::time::sleep_until(next_tick.into()).await;
            }
        }
    }

    pub fn flush(&self) {
        self.outlets().for_each(|(_, outlet)| outlet.flush());
    }

    /// Runs a manual clock to the end of every walk and wait, with no regard for real time.
    pub fn catch_up(&self) {
        while self.sim().world().hurry().is_some() {
            while !self.run_slice() {
                self.dispatch();
            }
            self.dispatch();
        }
    }

    /// Brings a real clock up to now before a command, so that what the command starts is timed from this moment.
    pub(super) fn keep_time(&self) {
        let is_plain = {
            let sim = self.sim();
            let world = sim.world();
            !world.manual_clock && world.hurry().is_none()
        };
        if is_plain {
            self.run_slice();
        }
    }

    /// Returns whether the world has caught up.
    fn run_slice(&self) -> bool {
        let (sim, started) = (self.sim(), Instant::now());
        let (from, hurry, manual) = {
            let world = sim.world();
            (world.now(), world.hurry(), world.manual_clock)
        };
        let owed = if manual { Duration::ZERO } else { started.saturating_duration_since(self.0.caught_up.get()) };
        let done = sim.run_until((from + owed).max(hurry.unwrap_or(from)), || started.elapsed() < SLICE);
        let world = sim.world();
        self.0.caught_up.set(self.0.caught_up.get() + world.now().since(from).min(owed));
        done && world.hurry().is_none()
    }

    fn end_pauses(&self) {
        let now = Instant::now();
        let ended: Vec<_> = self.0.pauses.borrow_mut().extract_if(.., |pause| pause.until <= now).collect();
        for Pause { player, ticket, .. } in ended {
            self.sim().change(|world| {
                if world.holds_ticket(player, ticket) {
                    world.end_activity(player);
                }
            });
        }
    }
}
