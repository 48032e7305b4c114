//! What passes between a console and its session on the world's thread: by channels in one process, else by a socket.

mod session;
mod socket;

use liegeward_core::{
    host::{LoadSample, LogLine},
    protocol::{Command, Event, Query, View},
    text::{Line, Options},
};
use serde::{Deserialize, Serialize};
pub use session::ConsoleSession;
pub(crate) use socket::Server;
pub use socket::accept_consoles;
use tokio::sync::mpsc;

const BATCHES_IN_FLIGHT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// Everything comes as lines of text.
    Piped,
    /// The same, with no look at the place on coming in.
    OneCommand,
    /// The same, with tips for a newcomer.
    Editor,
    /// Events come too, and forms and menus are left to the console.
    FullScreen,
}

impl Style {
    pub(crate) fn of_line_console() -> Style {
        if crate::require_terminal().is_ok() { Style::Editor } else { Style::Piped }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Line(String),
    Command(Command),
    Query(Query),
    /// The columns that tables and maps in the text must fit.
    Width(u16),
    /// The server's load, and its log after the line with this number. Only those who oversee get an answer.
    ServerActivity {
        log_seen: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Update {
    Line(Line),
    Event(Event),
    /// One for each query, in order. `None` if it was refused.
    View(Query, Option<Box<View>>),
    ServerActivity {
        log: Vec<LogLine>,
        load: Vec<LoadSample>,
    },
    /// At the start, and when they change.
    Options(Options),
    /// Whether the player is staff or the owner, at the start and when that changes. The server checks each request.
    Oversees(bool),
    /// It comes after all that the requests which it counts have caused so far.
    Progress(Progress),
    /// The character has left the world. Nothing follows.
    Ended,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// How many lines and commands the session has been given.
    pub handled: u64,
    /// Whether a walk or a wait is still going on.
    pub is_busy: bool,
    pub prompt: Line,
}

impl Progress {
    /// Whether the last of so many lines and commands has run to its end.
    pub fn has_finished(&self, sent: u64) -> bool {
        self.handled == sent && !self.is_busy
    }
}

pub struct End<Out, In> {
    pub(crate) sender: mpsc::Sender<Vec<Out>>,
    pub(crate) receiver: mpsc::Receiver<Vec<In>>,
}

pub type ConsoleEnd = End<Request, Update>;
pub type ServerEnd = End<Update, Request>;

pub fn pair() -> (ConsoleEnd, ServerEnd) {
    let (requests, requested) = mpsc::channel(BATCHES_IN_FLIGHT);
    let (updates, updated) = mpsc::channel(BATCHES_IN_FLIGHT);
    (End { sender: requests, receiver: updated }, End { sender: updates, receiver: requested })
}

impl ConsoleEnd {
    /// Sends the requests if there is room, and else leaves them for the next call. A console never waits to send,
    /// since the session may be waiting for it to read.
    pub(crate) fn offer(&self, requests: &mut Vec<Request>) {
        if !requests.is_empty()
            && let Ok(room) = self.sender.try_reserve()
        {
            room.send(std::mem::take(requests));
        }
    }
}
