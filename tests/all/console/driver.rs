//! Plays the full-screen console by key and mouse events, on a terminal in memory.
//!
//! ```ignore
//! let mut console = Driver::join(town.hub(), "Mara");
//! console.type_line("#add horse");
//! console.click("a horse");
//! console.click("Tame");
//! console.drag("Gold", "the fighter");
//! console.expect_heard("start to tame");
//! ```

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use liegeward_core::{host::Hub, model::MobileId, protocol::FrontendKind, text::TextFrontend};
use liegeward_tui::{
    link::{ConsoleSession, Request, Style, Update},
    screen::{Console, Palette},
};
use ratatui::{
    Terminal,
    backend::TestBackend,
    buffer::Buffer,
    layout::{Position, Rect},
};

/// What is at the other end of the console's link.
pub trait FarEnd {
    fn exchange(&mut self, requests: Vec<Request>) -> Vec<Update>;
}

/// A real session on a hub with a manual clock.
pub struct Live {
    hub: Hub,
    session: ConsoleSession,
    pub character: MobileId,
    /// Whether walks and waits run to their end at once.
    pub clock_runs: bool,
}

impl FarEnd for Live {
    fn exchange(&mut self, requests: Vec<Request>) -> Vec<Update> {
        for request in requests {
            self.session.handle(request);
        }
        if self.clock_runs {
            self.hub.catch_up();
        }
        self.session.take_updates()
    }
}

pub struct Driver<End = Live> {
    pub console: Console,
    pub end: End,
    terminal: Terminal<TestBackend>,
}

impl Driver {
    /// On a screen of 120 by 40. The character is made if it is new.
    pub fn join(hub: &Hub, name: &str) -> Driver {
        let character = hub.console_character(Some(name)).unwrap();
        let session =
            ConsoleSession::open(&TextFrontend::new(hub, FrontendKind::Console), character, Style::FullScreen).unwrap();
        Driver::new(Live { hub: hub.clone(), session, character, clock_runs: true }, Palette::TrueColour, 120, 40)
    }
}

impl<End: FarEnd> Driver<End> {
    pub fn new(end: End, palette: Palette, columns: u16, rows: u16) -> Driver<End> {
        let terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        let mut driver = Driver { console: Console::new(palette), end, terminal };
        driver.settle();
        driver
    }

    /// Takes in what has happened in the world, and draws until nothing more changes.
    pub fn settle(&mut self) {
        for _ in 0..1000 {
            self.terminal.draw(|frame| self.console.draw(frame)).unwrap();
            let updates = self.end.exchange(self.console.take_requests());
            if updates.is_empty() || self.console.has_ended() {
                return;
            }
            for update in updates {
                self.console.update(update);
            }
        }
        panic!("the console never comes to rest");
    }

    pub fn event(&mut self, event: Event) {
        self.console.handle(event);
        self.settle();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.terminal.backend_mut().resize(columns, rows);
        self.event(Event::Resize(columns, rows));
    }

    pub fn press(&mut self, code: KeyCode) {
        self.event(Event::Key(code.into()));
    }

    pub fn press_all(&mut self, codes: &[KeyCode]) {
        for &code in codes {
            self.press(code);
        }
    }

    pub fn control(&mut self, letter: char) {
        self.event(Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)));
    }

    /// Key by key, faster than the world answers. A line feed is Enter.
    pub fn type_keys(&mut self, text: &str) {
        let codes = text.chars().map(|letter| if letter == '\n' { KeyCode::Enter } else { KeyCode::Char(letter) });
        for code in codes {
            self.console.handle(Event::Key(code.into()));
        }
        self.settle();
    }

    /// Returns what came into the journal.
    pub fn type_line(&mut self, line: &str) -> String {
        let before = self.console.journal().count();
        self.type_keys(&format!("{line}\n"));
        self.console.journal().skip(before).map(|line| line + "\n").collect()
    }

    pub fn mouse(&mut self, kind: MouseEventKind, at: Position) {
        self.event(Event::Mouse(MouseEvent { kind, column: at.x, row: at.y, modifiers: KeyModifiers::NONE }));
    }

    pub fn click_at(&mut self, button: MouseButton, at: Position) {
        self.mouse(MouseEventKind::Down(button), at);
        self.mouse(MouseEventKind::Up(button), at);
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(MouseButton::Left, self.find(words));
    }

    #[track_caller]
    pub fn right_click(&mut self, words: &str) {
        self.click_at(MouseButton::Right, self.find(words));
    }

    pub fn drag_between(&mut self, from: Position, to: Position) {
        self.mouse(MouseEventKind::Down(MouseButton::Left), from);
        self.mouse(MouseEventKind::Drag(MouseButton::Left), to);
        self.mouse(MouseEventKind::Up(MouseButton::Left), to);
    }

    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str) {
        self.drag_between(self.find(from), self.find(to));
    }

    /// Where the words are on the screen, leaving out the journal and the bars. A window's words come first.
    #[track_caller]
    pub fn find(&self, words: &str) -> Position {
        let is_there = |at: &Position| self.text_of(Rect::new(at.x, at.y, 60, 1)).starts_with(words);
        let places = self.console.controls().into_iter().flat_map(Rect::positions).find(is_there);
        places.unwrap_or_else(|| panic!("nothing to click says {words:?}:\n{}", self.screen()))
    }

    /// The cell of the tile that is so far east and south of the player.
    #[track_caller]
    pub fn tile(&self, east: i16, south: i16) -> Position {
        let is_me = |at: &Position| {
            let glyph = self.text_of(Rect::new(at.x, at.y, 2, 1));
            glyph.starts_with('@') && glyph.ends_with(|arrow| ('←'..='↙').contains(&arrow))
        };
        let me = self.buffer().area.positions().find(is_me).expect("the player is on the map");
        Position::new(me.x.wrapping_add_signed(2 * east), me.y.wrapping_add_signed(south))
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    pub fn caret(&mut self) -> Position {
        self.terminal.get_cursor_position().unwrap()
    }

    fn text_of(&self, area: Rect) -> String {
        let (mut text, mut covered) = (String::new(), 0);
        for at in area.intersection(self.buffer().area).positions() {
            let symbol = if covered == 0 { self.buffer()[at].symbol() } else { "" };
            covered = ratatui::text::Span::raw(symbol).width().saturating_sub(1);
            text += symbol;
        }
        text
    }

    pub fn screen(&self) -> String {
        self.buffer().area.rows().map(|row| self.text_of(row).trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn expect_shown(&self, words: &str) {
        assert!(self.screen().contains(words), "the screen does not show {words:?}:\n{}", self.screen());
    }

    #[track_caller]
    pub fn expect_not_shown(&self, words: &str) {
        assert!(!self.screen().contains(words), "the screen shows {words:?}:\n{}", self.screen());
    }

    #[track_caller]
    pub fn expect_heard(&mut self, words: &str) {
        self.settle();
        assert!(self.console.journal().any(|line| line.contains(words)), "not heard: {words:?}\n{}", self.screen());
    }
}
