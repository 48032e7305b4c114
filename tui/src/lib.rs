//! The terminal consoles of Liegeward: the full screen and the line console, in the server's process, attached to
//! it, or on a [`remote`] terminal.
//!
//! A console runs on a thread of its own and never reads the world. A [`link`] joins it to a session on the world's
//! thread. Dropping the future of any of the functions here gives the terminal back.

mod cache;
mod completion;
mod crowd;
pub mod history;
mod line;
pub mod link;
pub mod remote;
pub mod screen;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use liegeward_core::{
    host::Hub,
    model::MobileId,
    protocol::{Failure, FrontendKind},
    text::TextFrontend,
};
pub use line::Stderr;
pub use link::accept_consoles;
use link::{ConsoleEnd, ConsoleSession, ServerEnd, Style};
use tokio::sync::oneshot;

/// How long a stopping server waits for a console to give the terminal back.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum ConsoleError {
    #[error("the full-screen console needs a terminal; use `liegeward repl` for piped input, or `liegeward serve`")]
    NoTerminal,
    #[error("no server answers at {}; is one running on this world? ({cause})", socket.display())]
    NoServer { socket: PathBuf, cause: io::Error },
    #[error("the server closed the connection")]
    Disconnected,
    /// Ctrl+C at the line editor, which takes the key before it can become a signal.
    #[error("interrupted")]
    Interrupted,
    #[error("the console stopped after an internal error")]
    Panicked,
    #[error(transparent)]
    Refused(#[from] Failure),
    #[error(transparent)]
    Editor(#[from] rustyline::error::ReadlineError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn require_terminal() -> Result<(), ConsoleError> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() { Ok(()) } else { Err(ConsoleError::NoTerminal) }
}

/// The full-screen console, until its player quits.
pub async fn play(hub: &Hub, character: MobileId) -> Result<(), ConsoleError> {
    require_terminal()?;
    run_here(hub, character, Style::FullScreen).await
}

/// The line console, until its player quits or its input ends.
pub async fn repl(hub: &Hub, character: MobileId) -> Result<(), ConsoleError> {
    run_here(hub, character, Style::of_line_console()).await
}

/// Either console, on a server that runs [`accept_consoles`] at that socket.
pub async fn attach(socket: &Path, as_name: Option<&str>, full_screen: bool) -> Result<(), ConsoleError> {
    let style = if full_screen { require_terminal().map(|()| Style::FullScreen)? } else { Style::of_line_console() };
    let server = link::Server::connect(socket, as_name, style).await?;
    run(style, async |end| server.relay(end).await).await
}

async fn run_here(hub: &Hub, character: MobileId, style: Style) -> Result<(), ConsoleError> {
    let session = ConsoleSession::open(&TextFrontend::new(hub, FrontendKind::Console), character, style)?;
    run(style, async |end| session.serve(end).await).await
}

async fn run(style: Style, serve: impl AsyncFnOnce(ServerEnd)) -> Result<(), ConsoleError> {
    let (console_end, server_end) = link::pair();
    let (report, outcome) = oneshot::channel();
    let (running, has_stopped) = mpsc::channel();
    thread::Builder::new().name("console".to_owned()).spawn(move || {
        let _running = running;
        report.send(run_console(style, console_end)).ok();
    })?;
    let _parting = ConsoleThreadGuard(has_stopped);
    serve(server_end).await;
    outcome.await.unwrap_or(Err(ConsoleError::Panicked))
}

fn run_console(style: Style, end: ConsoleEnd) -> Result<(), ConsoleError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    match style {
        Style::FullScreen => runtime.block_on(screen::run(end)),
        Style::Editor => runtime.block_on(line::edit(end)),
        Style::Piped | Style::OneCommand => runtime.block_on(line::pipe(end)),
    }
}

/// Waits, when dropped, for the console's thread to see that its session has ended.
struct ConsoleThreadGuard(mpsc::Receiver<()>);

impl Drop for ConsoleThreadGuard {
    fn drop(&mut self) {
        self.0.recv_timeout(TIME_TO_EXIT).ok();
    }
}
