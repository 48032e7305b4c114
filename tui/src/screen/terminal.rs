//! Runs the full screen on a real terminal, and gives the terminal back however it ends.

use std::{
    io::{self, BufWriter, Stdout},
    panic,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use crossterm::{
    cursor,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event, KeyCode,
        KeyModifiers,
    },
    execute,
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Terminal, backend::CrosstermBackend};
use tokio::{
    sync::mpsc,
    time::{self, Instant, MissedTickBehavior},
};

use super::{Console, Palette};
use crate::{ConsoleError, history, link::ConsoleEnd};

/// The least time between frames while the player is doing something, and while only the world is.
const BRISK_FRAME: Duration = Duration::from_millis(16);
const IDLE_FRAME: Duration = Duration::from_millis(250);
const STAYS_BRISK: Duration = Duration::from_secs(1);
const PULSE: Duration = Duration::from_secs(1);

static IS_HELD: AtomicBool = AtomicBool::new(false);

pub async fn run(end: ConsoleEnd) -> Result<(), ConsoleError> {
    let mut console = Console::new(Palette::from_environment());
    console.remember(history::read());
    let shown = show(&mut console, &mut RawTerminal::take()?.0, end).await;
    history::write(console.history());
    shown?;
    if let Some(farewell) = console.farewell {
        println!("{farewell}");
    }
    Ok(())
}

type Screen = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

async fn show(console: &mut Console, screen: &mut Screen, mut end: ConsoleEnd) -> Result<(), ConsoleError> {
    let (reader, mut events) = mpsc::channel(256);
    thread::spawn(move || while reader.blocking_send(event::read()).is_ok() {});
    let mut pulse = time::interval(PULSE);
    pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut drawn_at, mut touched_at, mut has_changed) = (Instant::now(), Instant::now(), true);
    while !console.has_ended() {
        end.offer(&mut console.requests);
        let is_brisk = touched_at.elapsed() < STAYS_BRISK || !console.is_idle();
        tokio::select! {
            Some(event) = events.recv() => {
                match event? {
                    Event::Key(key) if key.code == KeyCode::Char('z') && key.modifiers == KeyModifiers::CONTROL => {
                        suspend(screen)?;
                    }
                    event => console.handle(event),
                }
                touched_at = Instant::now();
            }
            updates = end.receiver.recv() => {
                for update in updates.ok_or(ConsoleError::Disconnected)? {
                    console.update(update);
                }
            }
            _ = pulse.tick(), if console.shows_gm_view() => console.pulse(),
            () = time::sleep_until(drawn_at + if is_brisk { BRISK_FRAME } else { IDLE_FRAME }), if has_changed => {
                if !IS_HELD.load(Ordering::SeqCst) {
                    return Err(ConsoleError::Panicked);
                }
                screen.draw(|frame| console.draw(frame))?;
                (drawn_at, has_changed) = (Instant::now(), false);
                continue;
            }
        }
        has_changed = true;
    }
    Ok(())
}

struct RawTerminal(Screen);

impl RawTerminal {
    fn take() -> io::Result<RawTerminal> {
        // A panic that the server does not recover from is to be reported on the ordinary screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !liegeward_core::host::is_catching_panics() {
                give_back();
            }
            report(panic);
        }));
        let raw_terminal =
            RawTerminal(Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?);
        hold()?;
        Ok(raw_terminal)
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// A raw terminal passes Ctrl+Z on as a key, so the program has to stop itself. This returns when it is continued.
fn suspend(screen: &mut Screen) -> io::Result<()> {
    give_back();
    liegeward_os::suspend()?;
    hold()?;
    // Unlike `clear`, this does not ask the terminal where its cursor is, which the reader of keys would hold up.
    let size = screen.size()?;
    screen.resize(size.into())
}

fn hold() -> io::Result<()> {
    IS_HELD.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, EnableBracketedPaste)
}

fn give_back() {
    if IS_HELD.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}
