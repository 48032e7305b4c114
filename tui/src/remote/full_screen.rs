//! The full screen on a remote terminal. A frame is drawn only once the last has gone, so a slow client misses frames
//! and nothing piles up.

use std::{fmt, io, time::Duration};

use crossterm::event::Event as TerminalEvent;
use liegeward_core::{
    protocol::Query,
    text::{Line, Tone},
};
use ratatui::buffer::Buffer;
use tokio::{
    io::AsyncWrite,
    task::yield_now,
    time::{self, Instant, MissedTickBehavior},
};

use super::{Client, Ending, pace::Pace, painter::Painter, session_gone};
use crate::{
    link::{ConsoleEnd, Update},
    screen::Console,
};

const PULSE: Duration = Duration::from_secs(1);
/// For this long after a key, whatever the console asked for counts as its answer.
const TIME_TO_ANSWER: Duration = Duration::from_secs(1);

impl<W: AsyncWrite + Unpin> Client<W> {
    pub async fn full_screen(&mut self, end: ConsoleEnd) -> io::Result<Ending> {
        let mut console = Console::remote(self.terminal().palette);
        self.push_codes(Painter::take_terminal)?;
        let ending = self.show(&mut console, end).await;
        self.push_codes(Painter::give_terminal_back)?;
        for line in console.farewell().map(|words| Line::each(Tone::Plain, words.clone())).unwrap_or_default() {
            self.output.push(&self.plain_text(&line));
        }
        ending
    }

    async fn show(&mut self, console: &mut Console, mut end: ConsoleEnd) -> io::Result<Ending> {
        let (mut painter, mut pace, mut requests) = (Painter::default(), Pace::new(), Vec::new());
        let (mut touched_at, mut is_input_over) = (Instant::now(), false);
        let mut pulse = time::interval(PULSE);
        pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !(console.has_ended() || (is_input_over && console.is_idle())) {
            requests.append(&mut console.take_requests());
            end.offer(&mut requests);
            // While the session is behind with this player's requests, the keyboard is left unread.
            let has_room = requests.is_empty();
            let frame_is_due = time::sleep_until(pace.due.unwrap_or(touched_at));
            tokio::select! {
                events = self.keyboard.events(), if has_room && !is_input_over => {
                    is_input_over = events.is_none();
                    self.hand_over(events.unwrap_or_default(), console, &mut painter).await;
                    touched_at = Instant::now();
                    pace.note_own_change();
                }
                updates = end.receiver.recv() => {
                    for update in updates.ok_or_else(session_gone)? {
                        match &update {
                            Update::Options(options) if options.screen_reader => return Ok(Ending::WantsLineConsole),
                            update if is_own_doing(update, touched_at) => pace.note_own_change(),
                            _ => {}
                        }
                        console.update(update);
                    }
                    pace.note_news();
                }
                sent = self.output.send_all(), if !self.output.is_empty() => sent?,
                _ = end.sender.reserve(), if !has_room => {}
                _ = pulse.tick(), if has_room && console.shows_gm_view() => console.pulse(),
                () = frame_is_due, if pace.due.is_some() && self.output.is_empty() => {
                    let began = Instant::now();
                    let mut frame = Buffer::empty(self.terminal().size.into());
                    let caret = console.draw_on(&mut frame);
                    self.push_codes(|out| painter.paint(frame, caret, out))?;
                    pace.note_frame(began);
                }
            }
        }
        Ok(Ending::Left)
    }

    async fn hand_over(&mut self, events: Vec<TerminalEvent>, console: &mut Console, painter: &mut Painter) {
        for event in events {
            if let TerminalEvent::Resize(columns, rows) = event {
                self.terminal().size = (columns, rows).into();
                // A terminal that changes its size moves or cuts what it shows.
                *painter = Painter::default();
            }
            console.handle(event);
            // A key can be dear, and the other consoles share this thread.
            yield_now().await;
        }
    }

    fn push_codes(&mut self, write: impl FnOnce(&mut String) -> fmt::Result) -> io::Result<()> {
        let mut codes = String::new();
        write(&mut codes).map_err(io::Error::other)?;
        self.output.push(&codes);
        Ok(())
    }
}

/// The map is asked for after each of the player's own steps.
fn is_own_doing(update: &Update, touched_at: Instant) -> bool {
    match update {
        Update::Progress(_) | Update::View(..) if touched_at.elapsed() < TIME_TO_ANSWER => true,
        Update::View(Query::Map { .. }, _) => true,
        _ => false,
    }
}
