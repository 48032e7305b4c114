//! Where the log goes: a file a day in the world's folder, the console's GM view, and for `serve` standard error.
//! What staff do also goes to files of its own.

use std::{fmt, fs, io, panic, path::Path};

use anyhow::Context as _;
use liegeward_core::{
    content::settings::server::{LogLevel, ServerSettings},
    host::LiveLog,
};
use tracing::{Event, Level, Subscriber, field::Field};
use tracing_appender::{
    non_blocking::{NonBlocking, WorkerGuard},
    rolling::{RollingFileAppender, Rotation},
};
use tracing_subscriber::{
    Layer,
    field::MakeExt,
    filter::{LevelFilter, Targets},
    fmt::{
        FormatFields,
        format::{Writer, debug_fn},
    },
    layer::{Context, SubscriberExt},
    registry::LookupSpan,
    util::SubscriberInitExt,
};

/// The target that staff commands are logged under.
const AUDIT: &str = "audit";
/// Lines that may wait for a slow disk or pipe. Further ones are dropped, rather than hold up the world.
const MAX_WAITING_LINES: usize = 4096;

/// The last lines are written when this is dropped.
pub struct Logs(Vec<WorkerGuard>);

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
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let daily = |name: &str| {
            let files = RollingFileAppender::builder().filename_prefix(name).filename_suffix("log");
            let files = files.rotation(Rotation::DAILY).max_log_files(settings.log_days_kept.0 as usize);
            files.build(&folder).with_context(|| format!("cannot write a log in {}", folder.display()))
        };
        let mut logs = Logs(Vec::new());
        tracing_subscriber::registry()
            .with(logs.lines(daily("liegeward")?).with_filter(level))
            .with(logs.lines(daily(AUDIT)?).with_filter(Targets::new().with_target(AUDIT, Level::INFO)))
            .with(logs.lines(liegeward_tui::Stderr).with_filter(level.min(on_stderr)))
            .with(ForConsoles(live).with_filter(level))
            .try_init()?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            tracing::error!("internal error: {panic}");
            report(panic);
        }));
        Ok(logs)
    }

    fn lines<S, W>(&mut self, sink: W) -> impl Layer<S> + use<S, W>
    where
        S: Subscriber + for<'a> LookupSpan<'a>,
        W: io::Write + Send + 'static,
    {
        let queue = tracing_appender::non_blocking::NonBlockingBuilder::default();
        let (writer, guard): (NonBlocking, _) = queue.buffered_lines_limit(MAX_WAITING_LINES).finish(sink);
        self.0.push(guard);
        tracing_subscriber::fmt::layer().with_ansi(false).with_target(false).fmt_fields(fields()).with_writer(writer)
    }
}

/// No control character gets through, and further lines are indented, so that nobody's text can pass for a log line.
fn fields() -> impl for<'w> FormatFields<'w> + Send + Sync {
    let field = |out: &mut Writer, field: &Field, value: &dyn fmt::Debug| {
        if field.name() != "message" {
            write!(out, "{field}=")?;
        }
        format!("{value:?}").chars().try_for_each(|letter| match letter {
            '\n' => out.write_str("\n    "),
            _ if letter.is_control() => write!(out, "{}", letter.escape_default()),
            _ => out.write_char(letter),
        })
    };
    debug_fn(field).delimited(" ")
}

struct ForConsoles(LiveLog);

impl<S: Subscriber> Layer<S> for ForConsoles {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut text = String::new();
        if fields().format_fields(Writer::new(&mut text), event).is_ok() {
            self.0.push(*event.metadata().level(), text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_text_cannot_forge_a_line_or_reach_the_terminal() {
        let live = LiveLog::default();
        let subscriber = tracing_subscriber::registry().with(ForConsoles(live.clone()));
        let said = "hi\n2027-01-01 ERROR\r\u{1b}[2J";
        tracing::subscriber::with_default(subscriber, || tracing::info!(by = 7, "{said}"));
        assert_eq!(live.since(0)[0].text, "hi\n    2027-01-01 ERROR\\r\\u{1b}[2J by=7");
    }
}
