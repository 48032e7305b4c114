//! The consoles of a player whose terminal is at the far end of a network.
//!
//! Bytes come in and bytes go out. Nothing here touches the server's own terminal, files or environment, and all that a
//! console remembers ends with it. Many of them share a thread, which is not the world's.

mod editor;
mod full_screen;
mod keyboard;
mod keys;
mod output;
mod pace;
mod painter;
mod piped;

use std::{io, time::Duration};

pub use keys::KeyDecoder;
use liegeward_core::text::Line;
pub use piped::LineDecoder;
use ratatui::layout::Size;
use tokio::{io::AsyncWrite, sync::mpsc, time::timeout};

use self::{keyboard::Keyboard, output::Output};
use crate::screen::Palette;

/// How long a client gets to read the last words.
pub const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(5);
const USUAL_WINDOW: Size = Size::new(80, 24);
/// A larger window is drawn in its top left corner, since each cell takes memory and time.
const LARGEST_WINDOW: Size = Size::new(400, 150);
/// No screen has this many columns or rows.
const ABSURD_SIDE: u32 = 2000;

pub enum Input {
    Bytes(Vec<u8>),
    Resize { columns: u32, rows: u32 },
}

/// What a client says of its terminal.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    pub palette: Palette,
    size: Size,
}

impl Terminal {
    pub fn new(columns: u32, rows: u32) -> Terminal {
        Terminal { palette: Palette::default(), size: window(columns, rows).unwrap_or(USUAL_WINDOW) }
    }

    fn columns(&self) -> u16 {
        self.size.width
    }
}

/// `None` for a size that no window has.
fn window(columns: u32, rows: u32) -> Option<Size> {
    if !(1..ABSURD_SIDE).contains(&columns) || !(1..ABSURD_SIDE).contains(&rows) {
        return None;
    }
    Some(Size::new((columns as u16).min(LARGEST_WINDOW.width), (rows as u16).min(LARGEST_WINDOW.height)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Left,
    /// The one command that was to run, or the entry itself.
    Refused,
    /// The player has turned the screen reader's option on, and the full screen is of no use to them.
    WantsLineConsole,
}

/// A client, on which one console after another can run.
pub struct Client<W> {
    keyboard: Keyboard,
    output: Output<W>,
    /// Without one, the client edits each line itself.
    terminal: Option<Terminal>,
}

impl<W: AsyncWrite + Unpin> Client<W> {
    /// A console fails once its client leaves more than `most_unsent` bytes unread.
    pub fn new(input: mpsc::Receiver<Input>, writer: W, terminal: Option<Terminal>, most_unsent: usize) -> Client<W> {
        Client { keyboard: Keyboard::new(input), output: Output::new(writer, most_unsent), terminal }
    }

    pub fn columns(&self) -> Option<u16> {
        self.terminal.map(|terminal| terminal.columns())
    }

    /// Plain and unwrapped, as a pipe wants it.
    pub fn plain_text(&self, line: &Line) -> String {
        let row_end = if self.terminal.is_some() { "\r\n" } else { "\n" };
        line.to_string().trim_end().to_owned() + row_end
    }

    fn terminal(&mut self) -> &mut Terminal {
        self.terminal.get_or_insert(Terminal::new(0, 0))
    }

    /// Sends what is left.
    pub async fn close(mut self) -> io::Result<()> {
        timeout(TIME_TO_SAY_GOODBYE, self.output.send_all()).await?
    }
}

fn session_gone() -> io::Error {
    io::Error::other("the session has gone")
}
