//! The full-screen console. [`Console`] does no I/O: terminal events and updates go in, frames and requests come out.

mod acting;
mod action;
mod canvas;
mod command_keys;
mod gm;
mod help;
mod hint;
mod journal;
mod keys;
mod layout;
mod map;
mod mouse;
mod palette;
mod panes;
mod pictures;
mod report;
mod spot;
mod terminal;
mod thing;
mod typing;
mod windows;

use crossterm::event::{Event as TerminalEvent, KeyEventKind};
use liegeward_core::{
    model::{self, EntityId, MobileId},
    protocol::{Block, Command, Cursor, Event, Query, Text, View},
};
pub use palette::Palette;
use ratatui::layout::{Position, Rect};
pub(crate) use terminal::run;
use tui_input::Input;

use self::{
    gm::GmView,
    journal::Journal,
    map::Viewport,
    mouse::HeldThing,
    spot::{Focus, Spot, Spots},
    thing::Thing,
    typing::Typing,
    windows::{Dialog, Open, Picker, ShopWindow, WindowSubject},
};
use crate::{
    cache::ViewCache,
    history,
    link::{Progress, Request, Update},
};

/// How many lines a console keeps.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    pub journal: usize,
    pub history: usize,
    pub typed_ahead: usize,
}

/// Hundreds of remote consoles share the server's memory.
pub(crate) const REMOTE_MEMORY: Memory = Memory { journal: 1000, history: 100, typed_ahead: 100 };

impl Default for Memory {
    fn default() -> Memory {
        Memory { journal: 5000, history: history::MAX_LINES, typed_ahead: 1000 }
    }
}

#[derive(Default)]
pub struct Console {
    memory: Memory,
    requests: Vec<Request>,
    /// How many lines and commands have been sent, to set against `progress`.
    sent: u64,
    progress: Progress,
    unanswered_queries: usize,
    farewell: Option<Text>,
    has_ended: bool,

    cache: ViewCache,
    cursor: Option<Cursor>,
    opponent: Option<MobileId>,

    input: Input,
    typing: Typing,
    search: Input,
    journal: Journal,
    windows: Vec<Open>,
    /// The thing whose menu was last asked for by pointing.
    menu_subject: Option<Thing>,
    gm: GmView,
    hides_map: bool,

    focus: Focus,
    selected: Option<EntityId>,
    list_tops: [usize; 3],
    crosshair: Option<model::Position>,
    pointer: Option<Position>,
    held: Option<HeldThing>,

    palette: Palette,
    /// The player's option `colour` is off.
    shuns_colour: bool,
    /// What the last frame had where.
    spots: Spots,
    viewport: Option<Viewport>,
    journal_width: u16,
}

impl Console {
    pub fn new(palette: Palette) -> Console {
        let mut console = Console { palette, ..Console::default() };
        console.cache.want([
            Query::Status,
            Query::Scene,
            Query::Inventory,
            Query::Followers,
            Query::Commands,
            Query::Places,
        ]);
        console
    }

    pub(crate) fn remote(palette: Palette) -> Console {
        Console { memory: REMOTE_MEMORY, ..Console::new(palette) }
    }

    pub fn handle(&mut self, event: TerminalEvent) {
        match event {
            TerminalEvent::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            TerminalEvent::Mouse(mouse) => self.point(mouse),
            TerminalEvent::Paste(text) => self.paste(&text),
            _ => {}
        }
    }

    pub fn update(&mut self, update: Update) {
        match update {
            Update::Line(line) => self.journal.push(command_keys::with_keys(line), self.memory.journal),
            Update::Event(event) => self.notice(event),
            Update::View(query, view) => {
                self.unanswered_queries = self.unanswered_queries.saturating_sub(1);
                if let Some(view) = self.gm.learn(&query, view.map(|view| *view)) {
                    self.cache.learn(view);
                }
            }
            Update::ServerActivity { log, load } => self.gm.record_activity(log, load),
            Update::Options(options) => self.shuns_colour = options.colour == Some(false),
            Update::Oversees(oversees) => {
                self.gm.allow(oversees);
                self.cache.want([Query::Commands]);
            }
            Update::Progress(progress) => {
                // Much that a command changes, such as an order or a task, has no event of its own.
                if progress.has_finished(self.sent) && !self.progress.has_finished(self.sent) {
                    self.cache.want([Query::Followers, Query::Inventory, Query::Commands]);
                    self.cache.want(self.gm.query());
                }
                self.progress = progress;
                self.run_queued_lines();
            }
            Update::Ended => self.has_ended = true,
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Why the server ended the session.
    pub(crate) fn farewell(&self) -> Option<&Text> {
        self.farewell.as_ref()
    }

    /// Whether all that was typed or clicked has run to its end.
    pub fn is_idle(&self) -> bool {
        self.progress.has_finished(self.sent) && self.typing.queued.is_empty()
    }

    /// The journal as plain text, oldest line first.
    pub fn journal(&self) -> impl Iterator<Item = String> {
        self.journal.text()
    }

    /// The parts of the last frame that answer to the mouse, but for the ground, the journal and the hints. A
    /// window's come first.
    pub fn controls(&self) -> Vec<Rect> {
        let is_control = |spot: &Spot| !matches!(spot, Spot::Map | Spot::Journal | Spot::Key(_));
        let mut areas: Vec<_> = self.spots.areas_of(is_control).collect();
        areas.sort_by_key(|&area| !self.is_in_window(area.as_position()));
        areas
    }

    fn notice(&mut self, event: Event) {
        self.cache.notice(&event);
        match event {
            Event::Dismissed(reason) => self.farewell = Some(reason),
            Event::Opponent(opponent) => self.opponent = opponent,
            Event::Cursor(cursor) => {
                self.cursor = Some(cursor);
                self.focus_on(Focus::Input);
            }
            Event::CursorClosed(id) if self.cursor.take_if(|cursor| cursor.id == id).is_some() => {
                self.focus_on(Focus::Input);
            }
            Event::Form(id, form) => self.open(Dialog::for_form(id, *form)),
            Event::FormClosed(id) => self.close(WindowSubject::Form(id)),
            Event::Menu(menu) => self.show_menu(menu),
            Event::Shop(shop) => self.open(ShopWindow::new(*shop)),
            Event::Trade(trade) => self.open(Picker::trade(&trade)),
            Event::TradeClosed { mine } => self.close(WindowSubject::Trade(mine)),
            Event::Spellbook { book, first, spells, names } => {
                self.open(Picker::spellbook(&book, first, spells, names))
            }
            Event::ContainerOpened { container, contents } if !self.cache.is_backpack(container.id) => {
                self.open(Picker::container(&container, &contents));
            }
            Event::ItemShown(_) => self.refresh_container(),
            Event::Vanished { entity: EntityId::Item(id), .. } => {
                self.close(WindowSubject::Container(id));
                self.refresh_container();
            }
            Event::Shown(view) => match *view {
                View::Report(report) if report.body.iter().any(Block::is_picture) => {
                    self.open(Dialog::to_read(report));
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn refresh_container(&mut self) {
        let Some((container, contents)) = &self.cache.container else { return };
        if let Some(open) =
            self.windows.iter_mut().find(|open| open.window.subject() == WindowSubject::Container(container.id))
        {
            open.replace(Picker::container(container, contents));
        }
    }

    fn send(&mut self, command: Command) {
        self.sent += 1;
        self.requests.push(Request::Command(command));
    }

    fn send_line(&mut self, line: String) {
        self.sent += 1;
        self.requests.push(Request::Line(line));
    }

    /// Once a frame at most, and never before the last answers are in, so a slow world is asked less.
    fn ask_for_stale_views(&mut self) {
        if self.unanswered_queries == 0 {
            let queries = self.cache.take_stale();
            self.unanswered_queries = queries.len();
            self.requests.extend(queries.into_iter().map(Request::Query));
        }
    }

    fn is_at_war(&self) -> bool {
        self.cache.me().is_some_and(|me| me.pose.conditions.at_war)
    }
}
