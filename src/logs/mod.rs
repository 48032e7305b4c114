//! Where the log goes: a file a day in the world's folder, the console's GM view, and for `serve` standard error.
//! What staff do also goes to files of its own.

mod files;
mod line;
mod repeats;

use std::{
    io::Write,
    panic,
    path::Path,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use anyhow::Context as _;
use files::DailyFiles;
use liegeward_core::{
    content::settings::server::{LogLevel, ServerSettings},
    host::LiveLog,
};
use line::Line;
use repeats::Repeats;
use tracing::{Event, Subscriber};
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{
    Layer,
    filter::LevelFilter,
    layer::{Context, SubscriberExt},
};

/// Lines that may wait for a slow disk or pipe. Further ones are dropped, rather than hold up the world.
const MAX_WAITING_LINES: usize = 4096;
/// How often the lines that were folded are summed up, and their counts begin again.
const FOLDING_PERIOD: Duration = Duration::from_secs(60);

/// The last lines are written when this is dropped.
pub struct Logs {
    /// The thread that sums up folded lines. It does so once more when its channel closes, and ends.
    summing: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
    _writers: [WorkerGuard; 3],
}

impl Logs {
    /// `on_stderr` is the least level that is also shown on standard error.
    pub fn start(
        world: &Path,
        settings: &ServerSettings,
        live: LiveLog,
        on_stderr: LevelFilter,
    ) -> anyhow::Result<Logs> {
        let level = match settings.log_level {
            LogLevel::Error => LevelFilter::ERROR,
            LogLevel::Warn => LevelFilter::WARN,
            LogLevel::Info => LevelFilter::INFO,
            LogLevel::Debug => LevelFilter::DEBUG,
        };
        let folder = world.join("logs");
        let daily = |name, most_bytes| {
            DailyFiles::open(&folder, name, settings.log_days_kept.0 as usize, most_bytes)
                .with_context(|| format!("cannot write a log in {}", folder.display()))
        };
        let queue = || NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES);
        let (file, file_writer) = queue().finish(daily("liegeward", u64::from(settings.log_mib_per_day.0) << 20)?);
        // No line of the audit log is dropped, for want of room or of time.
        let (audit, audit_writer) = queue().lossy(false).finish(daily("audit", u64::MAX)?);
        let (stderr, stderr_writer) = queue().finish(liegeward_tui::Stderr);
        let outputs = Arc::new(Outputs { level, on_stderr, file, audit, stderr, live, repeats: Mutex::default() });
        let layer = LogLayer(outputs.clone()).with_filter(level.max(LevelFilter::INFO));
        // What libraries write through the `log` crate is left out: russh would repeat whatever a client sends it.
        tracing::subscriber::set_global_default(tracing_subscriber::registry().with(layer))?;

        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            tracing::error!("internal error: {panic}");
            report(panic);
        }));
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().name("log".to_owned()).spawn(move || {
            while stopped.recv_timeout(FOLDING_PERIOD) == Err(RecvTimeoutError::Timeout) {
                outputs.sum_up();
            }
            outputs.sum_up();
        })?;
        Ok(Logs { summing: Some((stop, thread)), _writers: [file_writer, audit_writer, stderr_writer] })
    }
}

impl Drop for Logs {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.summing.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

struct Outputs {
    level: LevelFilter,
    on_stderr: LevelFilter,
    file: NonBlocking,
    audit: NonBlocking,
    stderr: NonBlocking,
    live: LiveLog,
    repeats: Mutex<Repeats>,
}

impl Outputs {
    fn repeats(&self) -> MutexGuard<'_, Repeats> {
        self.repeats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn sum_up(&self) {
        let summaries = self.repeats().sum_up();
        for summary in summaries {
            self.write(summary);
        }
    }

    fn write(&self, line: Line) {
        let text = format!("{} {:>5} {}\n", humantime::format_rfc3339_micros(SystemTime::now()), line.level, line.text);
        let is_wanted = line.level <= self.level;
        let outputs = [
            (&self.audit, line.is_audit),
            (&self.file, is_wanted),
            (&self.stderr, is_wanted && line.level <= self.on_stderr),
        ];
        for (output, takes_it) in outputs {
            if takes_it {
                // A log that cannot be written has nowhere to say so.
                output.clone().write_all(text.as_bytes()).ok();
            }
        }
        if is_wanted {
            self.live.push(line.level, line.text);
        }
    }
}

struct LogLayer(Arc<Outputs>);

impl<S: Subscriber> Layer<S> for LogLayer {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let line = Line::of(event);
        let origin = event.metadata().name();
        // Any player can be refused a staff command, so only what staff did is never folded.
        if (line.is_audit && !line.is_refusal) || self.0.repeats().admit(origin, &line) {
            self.0.write(line);
        }
    }
}
