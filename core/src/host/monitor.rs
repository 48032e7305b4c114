//! What staff can watch: the latest lines of the log, and how hard the world's thread works.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use serde::{Deserialize, Serialize};

use super::Hub;

const LINES_KEPT: usize = 500;
const SAMPLES_KEPT: usize = 240;
const SAMPLE_SPAN: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogLine {
    /// From 1.
    pub number: u64,
    /// `12:03:44`, in UTC.
    pub time: String,
    pub level: String,
    pub text: String,
}

/// Any thread may write to it.
#[derive(Clone, Default)]
pub struct LiveLog(Arc<Mutex<VecDeque<LogLine>>>);

impl LiveLog {
    pub fn push(&self, level: tracing::Level, text: String) {
        let stamp = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let time = stamp.trim_end_matches('Z').rsplit('T').next().unwrap_or_default().to_owned();
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let number = lines.back().map_or(1, |last| last.number + 1);
        keep_latest(&mut lines, LogLine { number, time, level: level.to_string(), text }, LINES_KEPT);
    }

    /// The lines after the one with that number.
    pub fn since(&self, seen: u64) -> Vec<LogLine> {
        let lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lines.iter().filter(|line| line.number > seen).cloned().collect()
    }
}

/// One second of the world's thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoadSample {
    /// The longest that one command, tick or checkpoint held the thread.
    pub longest_tick_ms: f64,
    pub busy_percent: f64,
    pub commands: u32,
    pub players: u32,
}

/// Since the server started.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoadTotals {
    pub commands: u64,
    pub commands_too_fast: u64,
    pub failed_logins: u64,
    pub faults: u64,
    pub panics: u64,
    pub busy: Duration,
    /// The longest that the world was held while its changes were copied for the store.
    pub longest_checkpoint: Duration,
}

pub(super) struct LoadMeter {
    pub totals: LoadTotals,
    history: VecDeque<LoadSample>,
    sample_began: (Instant, LoadTotals),
    longest: Duration,
}

impl Default for LoadMeter {
    fn default() -> LoadMeter {
        let totals = LoadTotals::default();
        LoadMeter { totals, history: VecDeque::new(), sample_began: (Instant::now(), totals), longest: Duration::ZERO }
    }
}

impl Hub {
    /// Counts work that is done on the world's thread towards its load.
    pub fn metered<T>(&self, work: impl FnOnce() -> T) -> T {
        let (started, busy_before) = (Instant::now(), self.totals().busy);
        let result = work();
        let (spent, meter) = (started.elapsed(), &mut *self.0.meter.borrow_mut());
        // Set rather than added to, so that work within this work counts once.
        meter.totals.busy = busy_before + spent;
        meter.longest = meter.longest.max(spent);
        result
    }

    pub(super) fn next_sample(&self) -> Instant {
        self.0.meter.borrow().sample_began.0 + SAMPLE_SPAN
    }

    pub(super) fn sample_load(&self) {
        let meter = &mut *self.0.meter.borrow_mut();
        let (span, before) = (meter.sample_began.0.elapsed(), meter.sample_began.1);
        if span >= SAMPLE_SPAN {
            let sample = LoadSample {
                longest_tick_ms: std::mem::take(&mut meter.longest).as_secs_f64() * 1000.0,
                busy_percent: (meter.totals.busy - before.busy).div_duration_f64(span) * 100.0,
                commands: (meter.totals.commands - before.commands) as u32,
                players: self.players_online() as u32,
            };
            keep_latest(&mut meter.history, sample, SAMPLES_KEPT);
            meter.sample_began = (Instant::now(), meter.totals);
        }
    }

    /// Oldest first.
    pub fn load_history(&self) -> Vec<LoadSample> {
        self.0.meter.borrow().history.iter().copied().collect()
    }

    pub fn players_online(&self) -> usize {
        self.world().online_count()
    }

    pub fn totals(&self) -> LoadTotals {
        self.0.meter.borrow().totals
    }

    /// Shows that log to the consoles.
    pub fn show_log(&self, log: LiveLog) {
        self.0.log.replace(log);
    }

    pub fn log_since(&self, seen: u64) -> Vec<LogLine> {
        self.0.log.borrow().since(seen)
    }
}

fn keep_latest<T>(latest: &mut VecDeque<T>, new: T, most: usize) {
    latest.push_back(new);
    latest.drain(..latest.len().saturating_sub(most));
}
