//! Windows over the screen. The top one takes the keys, and has the first claim on each typed line.

mod dialog;
mod draft;
mod frame;
mod picker;
mod shop;

use crossterm::event::KeyEvent;
use liegeward_core::{
    model::ItemId,
    protocol::{FormId, Text},
};
use ratatui::layout::Rect;
use tui_input::Input;

pub use self::{
    dialog::Dialog,
    picker::{Entry, Picker},
    shop::ShopWindow,
};
use super::{Console, action::Action, canvas::Row, hint::Hint, spot::Part};

/// A new window takes the place of an open one on the same subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowSubject {
    Form(FormId),
    Menu,
    Report,
    Amount,
    Shop,
    Container(ItemId),
    /// By the container that holds the player's side of it.
    Trade(ItemId),
}

pub enum Reply {
    /// The key or line means nothing to the window.
    Ignored,
    Taken,
    Refused(Text),
    /// The window stays.
    Do(Action),
    Close(Option<Action>),
    /// The window is cancelled, and the line is a command.
    WalkAway,
}

/// What a window shows, before it is framed and scrolled.
#[derive(Default)]
pub struct WindowContent {
    pub title: String,
    pub rows: Vec<Row>,
    /// The row to keep in view.
    pub focus: Option<usize>,
    /// The column of the caret on that row, if typing shows there.
    pub caret: Option<u16>,
    pub buttons: Vec<Row>,
    /// The cells to open next to.
    pub beside: Option<Rect>,
}

/// `input` is the console's one line of typing, which a window may show and edit as its own.
pub trait Window {
    fn subject(&self) -> WindowSubject;
    fn sheet(&self, max_width: usize, input: &Input) -> WindowContent;
    fn hints(&self) -> Vec<Hint>;
    fn press(&mut self, key: KeyEvent, input: &mut Input) -> Reply;
    fn enter(&mut self, input: &mut Input) -> Reply;
    fn click(&mut self, part: Part, input: &mut Input) -> Reply;

    /// What tells the world that the window was closed with no answer.
    fn cancellation(&self) -> Option<Action> {
        None
    }

    fn selected(&self) -> usize {
        0
    }

    fn select(&mut self, _entry: usize) {}

    fn takes_many_lines(&self) -> bool {
        false
    }

    /// The label of the field that typing goes into.
    fn asking(&self) -> Option<&str> {
        None
    }
}

pub struct Open {
    pub window: Box<dyn Window>,
    /// What was being typed into it when another window covered it.
    held: Input,
    refusal: Option<Text>,
    /// The first row shown.
    top: usize,
    /// The focus that was last scrolled to. Between moves of the focus, the reader scrolls freely.
    followed: Option<usize>,
}

impl Open {
    /// The reader keeps their place.
    pub fn replace(&mut self, window: impl Window + 'static) {
        let place = self.window.selected();
        self.window = Box::new(window);
        self.window.select(place);
    }

    pub fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
    }
}

impl Console {
    /// Windows step aside while a target is wanted.
    pub(super) fn top_window(&mut self) -> Option<&mut Open> {
        self.windows.last_mut().filter(|_| self.cursor.is_none())
    }

    pub(super) fn open(&mut self, window: impl Window + 'static) {
        self.close(WindowSubject::Menu);
        self.close(WindowSubject::Report);
        if let Some(open) = self.windows.iter_mut().find(|open| open.window.subject() == window.subject()) {
            return open.replace(window);
        }
        if let Some(covered) = self.windows.last_mut().filter(|open| open.window.asking().is_some()) {
            covered.held = std::mem::take(&mut self.input);
        }
        self.windows.push(Open {
            window: Box::new(window),
            held: Input::default(),
            refusal: None,
            top: 0,
            followed: None,
        });
    }

    pub(super) fn close(&mut self, subject: WindowSubject) {
        self.windows.retain(|open| open.window.subject() != subject);
        if let Some(uncovered) = self.windows.last_mut().filter(|open| !open.held.value().is_empty()) {
            self.input = std::mem::take(&mut uncovered.held);
        }
    }

    pub(super) fn cancel_window(&mut self) {
        let Some(Open { window, .. }) = self.windows.last() else { return };
        let (subject, cancellation) = (window.subject(), window.cancellation());
        self.input.reset();
        self.close(subject);
        if let Some(action) = cancellation {
            self.act(action);
        }
    }

    /// Returns whether there is a window and it made something of it.
    pub(super) fn offer_to_window(&mut self, offer: impl Fn(&mut dyn Window, &mut Input) -> Reply) -> bool {
        let Some(open) = self.windows.last_mut().filter(|_| self.cursor.is_none()) else { return false };
        let (subject, reply) = (open.window.subject(), offer(&mut *open.window, &mut self.input));
        open.refusal = None;
        match reply {
            Reply::Ignored => return false,
            Reply::Taken => {}
            Reply::Refused(refusal) => open.refusal = Some(refusal),
            Reply::Do(action) => self.act(action),
            Reply::Close(action) => {
                self.close(subject);
                if let Some(action) = action {
                    self.act(action);
                }
            }
            Reply::WalkAway => {
                let line = std::mem::take(&mut self.input);
                self.cancel_window();
                self.input = line;
                return self.offer_to_window(offer);
            }
        }
        true
    }
}

/// The next of `count` places, or the one before, going round at the ends.
pub fn stepped(place: usize, count: usize, forwards: bool) -> usize {
    (place + if forwards { 1 } else { count.saturating_sub(1) }) % count.max(1)
}
