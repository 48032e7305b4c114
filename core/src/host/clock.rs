//! Runs the world's clock from the real one, in slices short enough that nobody waits.

use std::time::{Duration, Instant, SystemTime};

use super::Hub;
use crate::model::{MobileId, Time};

/// What other players do is held for no longer than this.
const TICK: Duration = Duration::from_millis(50);
/// The longest that timers hold the thread before the sockets get a turn.
const SLICE: Duration = Duration::from_millis(3);

/// Copying this many entities takes half a millisecond, and a burst of logins adds half as many again in a tick.
const LARGE_CHECKPOINT: usize = 400;
/// A slice also ends with so many events to deliver. In a crowd, telling of a blow costs more than striking it.
const SLICE_DELIVERIES: usize = 5000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ClockPace {
    #[default]
    Ticking,
    /// Nothing has happened since the last tick.
    Quiet,
    Asleep,
}

/// A player's `wait`, which takes real time.
pub(super) struct Pause {
    player: MobileId,
    ticket: u32,
    until: Instant,
}

impl Hub {
    /// Ticks for ever, and sleeps until the next timer while nothing else happens.
    pub async fn run(self) {
        self.0.caught_up.set(Instant::now());
        let mut next_tick = Instant::now();
        loop {
            let caught_up = self.metered(|| {
                let caught_up = self.run_slice();
                let now = Instant::now();
                self.end_pauses(|pause| pause.until <= now);
                if Instant::now() >= next_tick {
                    next_tick = Instant::now() + TICK;
                    self.0.pace.set(ClockPace::Quiet);
                    self.flush();
                    self.sample_load();
                }
                caught_up
            });
            if self.world().unsaved_len() >= LARGE_CHECKPOINT {
                self.0.checkpoint_is_due.notify_waiters();
            }
            if caught_up && self.world().hurry().is_none() {
                self.rest(next_tick).await;
            } else {
                tokio::task::yield_now().await;
            }
        }
    }

    async fn rest(&self, next_tick: Instant) {
        let mut until = next_tick;
        if self.0.pace.get() == ClockPace::Quiet {
            until = until.max(self.next_chore());
        }
        if until > next_tick {
            self.0.pace.set(ClockPace::Asleep);
        }
        tokio::time::timeout_at(until.into(), self.0.wake_clock.notified()).await.ok();
        self.0.clock_woke.notify_waiters();
    }

    /// When the clock next has something to do, if nobody does anything.
    fn next_chore(&self) -> Instant {
        let timer = self.world().until_next_timer().and_then(|span| self.0.caught_up.get().checked_add(span));
        let pause = self.0.pauses.borrow().iter().map(|pause| pause.until).min();
        timer.into_iter().chain(pause).fold(self.next_sample(), Instant::min)
    }

    /// There may be events to flush, or a new timer.
    pub(super) fn keep_ticking(&self) {
        if self.0.pace.replace(ClockPace::Ticking) == ClockPace::Asleep || self.world().hurry().is_some() {
            self.0.wake_clock.notify_waiters();
        }
    }

    /// Waits for `interval`, or until so much has changed that a checkpoint should not be put off. The interval does not
    /// start while the clock sleeps, since nothing changes then.
    pub async fn until_checkpoint_is_due(&self, interval: Duration) {
        if self.0.pace.get() == ClockPace::Asleep {
            self.0.clock_woke.notified().await;
        }
        tokio::time::timeout(interval, self.0.checkpoint_is_due.notified()).await.ok();
    }

    pub fn flush(&self) {
        self.end_abandoned_sessions();
        for (_, sink) in self.sinks() {
            sink.flush();
        }
    }

    /// Runs a manual clock to the end of every walk and wait, with no regard for real time.
    pub fn catch_up(&self) {
        while self.world().hurry().is_some() || !self.0.pauses.borrow().is_empty() {
            while !self.run_slice() {
                self.dispatch();
            }
            self.end_pauses(|_| true);
            self.flush();
        }
    }

    /// Runs a manual clock to that time and no further, even in the middle of a walk.
    pub fn run_to(&self, time: Time) {
        let mut is_done = false;
        while !is_done {
            let started = self.world().now();
            let ran = self.guarded(|sim| sim.run_until(time, || sim.world().now().since(started) < TICK));
            is_done = ran.unwrap_or(self.is_broken());
            self.dispatch();
            self.flush();
        }
    }

    /// Brings a real clock up to now before a command, so that what the command starts is timed from this moment.
    /// While a play is recorded only ticks move the clock, so that a line runs at the moment that was written down.
    /// Nor does a command pay for a backlog of timers, or too many of them would hold every player up.
    pub(super) fn keep_time(&self) {
        let is_real = !self.world().manual_clock && self.world().hurry().is_none();
        if is_real && !self.0.is_behind.get() && self.0.recorder.borrow().is_none() {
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
        if !manual {
            sim.world_mut().set_wall_clock(SystemTime::now().into());
        }
        let owed = if manual { Duration::ZERO } else { started.saturating_duration_since(self.0.caught_up.get()) };
        let until = (from + owed).max(hurry.unwrap_or(from));
        let mut spent = Duration::ZERO;
        let has_time_left = || {
            spent = started.elapsed();
            spent < SLICE && sim.world().outbox().deliveries() < SLICE_DELIVERIES
        };
        let done = self.guarded(|sim| sim.run_until(until, has_time_left)).unwrap_or(self.is_broken());
        self.0.timer_work.update(|work| work + spent);
        let world = sim.world();
        self.0.is_behind.set(!done);
        self.0.caught_up.set(self.0.caught_up.get() + world.now().since(from).min(owed));
        done && world.hurry().is_none()
    }

    /// It takes the place of any that the player has halted, since every tick reads them all.
    pub(super) fn begin_pause(&self, player: MobileId, ticket: u32, span: Duration) {
        self.forget_pause(player);
        self.0.pauses.borrow_mut().push(Pause { player, ticket, until: Instant::now() + span });
    }

    pub(super) fn forget_pause(&self, player: MobileId) {
        self.0.pauses.borrow_mut().retain(|pause| pause.player != player);
    }

    /// How many players' waits the clock is timing. For tests.
    pub fn pause_count(&self) -> usize {
        self.0.pauses.borrow().len()
    }

    fn end_pauses(&self, is_over: impl Fn(&Pause) -> bool) {
        let ended: Vec<_> = self.0.pauses.borrow_mut().extract_if(.., |pause| is_over(pause)).collect();
        for Pause { player, ticket, .. } in ended {
            self.guarded(|sim| sim.change(|world| world.end_activity_of(player, ticket)));
        }
        self.dispatch();
    }
}
