//! The line console on a remote terminal, for a screen reader or a terminal that cannot move its cursor.
//!
//! A line is edited at its end alone, so that a key is echoed as one letter and a screen reader says no more than that.

use std::{collections::VecDeque, io};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use liegeward_core::text::{Layout, Line, Options};
use tokio::{io::AsyncWrite, task::yield_now};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Client, Ending, Terminal, session_gone};
use crate::{
    cache::ViewCache,
    completion::{self, VOCABULARY},
    link::{ConsoleEnd, Progress, Request, Update},
    screen::{Palette, REMOTE_MEMORY},
};

/// More than the game takes.
const MAX_LINE_BYTES: usize = 1 << 14;
const MOST_COMPLETIONS_LISTED: usize = 20;

impl<W: AsyncWrite + Unpin> Client<W> {
    pub async fn edit(&mut self, mut end: ConsoleEnd) -> io::Result<Ending> {
        let (mut editor, mut is_input_over) = (Editor::new(*self.terminal()), false);
        while !(editor.has_ended || (is_input_over && editor.is_idle())) {
            self.output.check_backlog()?;
            end.offer(&mut editor.requests);
            tokio::select! {
                events = self.keyboard.events(), if editor.requests.is_empty() && !is_input_over => {
                    is_input_over = events.is_none();
                    for event in events.unwrap_or_default() {
                        editor.handle(event);
                        yield_now().await;
                    }
                }
                updates = end.receiver.recv() => editor.update(updates.ok_or_else(session_gone)?),
                written = self.output.send_all(), if !self.output.is_empty() => written?,
                _ = end.sender.reserve(), if !editor.requests.is_empty() => {}
            }
            if editor.has_ended {
                editor.erase_row();
            }
            self.output.push(&std::mem::take(&mut editor.unsent));
        }
        Ok(Ending::Left)
    }
}

struct Editor {
    terminal: Terminal,
    options: Options,
    unsent: String,
    requests: Vec<Request>,
    sent: u64,
    progress: Option<Progress>,
    has_ended: bool,

    typed: String,
    /// The columns that the prompt and the typed line take, while they are on the screen.
    shown_width: Option<usize>,
    /// Newest first, and the one that is on show.
    history: VecDeque<String>,
    recalled: Option<usize>,
    /// The words that Tab completes from are asked for when it is pressed.
    vocabulary: ViewCache,
    awaited_views: usize,
}

impl Editor {
    fn new(terminal: Terminal) -> Editor {
        Editor {
            terminal,
            options: Options::default(),
            unsent: String::new(),
            requests: Vec::new(),
            sent: 0,
            progress: None,
            has_ended: false,
            typed: String::new(),
            shown_width: None,
            history: VecDeque::new(),
            recalled: None,
            vocabulary: ViewCache::default(),
            awaited_views: 0,
        }
    }

    fn is_idle(&self) -> bool {
        self.progress.as_ref().is_some_and(|progress| progress.has_finished(self.sent))
    }

    fn layout(&self) -> Layout {
        self.options.layout(Some(self.terminal.columns()), self.terminal.palette != Palette::Plain)
    }

    fn update(&mut self, updates: Vec<Update>) {
        for update in updates {
            match update {
                Update::Line(line) => self.print(&line),
                Update::Options(options) => self.options = options,
                Update::View(_, view) => {
                    if let Some(view) = view {
                        self.vocabulary.learn(*view);
                    }
                    self.awaited_views = self.awaited_views.saturating_sub(1);
                    if self.awaited_views == 0 {
                        self.complete();
                    }
                }
                Update::Progress(progress) => {
                    if self.progress.as_ref().is_some_and(|old| old.prompt != progress.prompt) {
                        self.erase_row();
                    }
                    self.progress = Some(progress);
                }
                Update::Ended => self.has_ended = true,
                _ => {}
            }
        }
        if self.is_idle() || !self.typed.is_empty() {
            self.show_row();
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.press(key),
            Event::Resize(columns, rows) => {
                self.terminal.size = (columns, rows).into();
                self.requests.push(Request::Width(columns));
            }
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Enter, _) => self.enter(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => self.rub_out(),
            (KeyCode::Char('c'), true) if self.typed.is_empty() && !self.is_idle() => self.send("halt".to_owned()),
            (KeyCode::Char('c' | 'd'), true) if self.typed.is_empty() => self.has_ended = true,
            (KeyCode::Char('c' | 'u'), true) => self.replace(String::new()),
            (KeyCode::Char('w'), true) => {
                let kept = self.typed.trim_end().trim_end_matches(|letter| letter != ' ');
                self.replace(kept.to_owned());
            }
            (KeyCode::Up | KeyCode::Down, _) => self.recall(key.code == KeyCode::Up),
            (KeyCode::Tab, _) if self.awaited_views == 0 && !self.typed.is_empty() => {
                self.awaited_views = VOCABULARY.len();
                self.requests.extend(VOCABULARY.map(Request::Query));
            }
            (KeyCode::Char(letter), false) => self.append(letter),
            _ => {}
        }
    }

    fn enter(&mut self) {
        self.show_row();
        self.unsent += "\r\n";
        let line = std::mem::take(&mut self.typed);
        if !line.is_empty() && self.history.front() != Some(&line) {
            self.history.push_front(line.clone());
            self.history.truncate(REMOTE_MEMORY.history);
        }
        (self.shown_width, self.recalled) = (None, None);
        self.send(line);
    }

    fn send(&mut self, line: String) {
        self.sent += 1;
        self.requests.push(Request::Line(line));
    }

    fn append(&mut self, letter: char) {
        if letter.is_control() || self.typed.len() >= MAX_LINE_BYTES {
            return;
        }
        let width = self.show_row();
        self.typed.push(letter);
        self.unsent.push(letter);
        self.shown_width = Some(width + letter.width().unwrap_or(0));
    }

    fn rub_out(&mut self) {
        let width = self.show_row();
        let Some(letter) = self.typed.pop() else { return };
        let taken = letter.width().unwrap_or(0);
        // A backspace does not reach the row above.
        if width % usize::from(self.terminal.columns()) < taken.max(1) {
            self.erase_row();
            self.show_row();
        } else {
            self.unsent += &"\x08 \x08".repeat(taken);
            self.shown_width = Some(width.saturating_sub(taken));
        }
    }

    fn replace(&mut self, line: String) {
        self.erase_row();
        self.typed = line;
        self.show_row();
    }

    fn recall(&mut self, older: bool) {
        let next = match self.recalled {
            Some(shown) if older => Some(shown + 1),
            Some(shown) => shown.checked_sub(1),
            None if older => Some(0),
            None => return,
        };
        if next.is_none_or(|next| next < self.history.len()) {
            self.recalled = next;
            self.replace(next.map(|next| self.history[next].clone()).unwrap_or_default());
        }
    }

    fn complete(&mut self) {
        let (start, words) = completion::complete(&std::mem::take(&mut self.vocabulary), &self.typed);
        match words.as_slice() {
            _ if self.typed.is_empty() => {}
            [] => {}
            [word] => self.replace(format!("{}{word} ", &self.typed[..start])),
            words => self.print(&Line::plain(words[..words.len().min(MOST_COMPLETIONS_LISTED)].join(", "))),
        }
    }

    fn print(&mut self, line: &Line) {
        self.erase_row();
        self.unsent += &self.layout().text(line);
    }

    /// Shows the prompt and the typed line unless they are there, and returns their width.
    fn show_row(&mut self) -> usize {
        if let Some(width) = self.shown_width {
            return width;
        }
        let prompt = self.progress.as_ref().map(|progress| progress.prompt.clone()).unwrap_or_default();
        self.unsent += &(self.layout().paint(&prompt) + &self.typed);
        *self.shown_width.insert(prompt.width() + self.typed.width())
    }

    /// One that has run over into further rows is left standing.
    fn erase_row(&mut self) {
        match self.shown_width.take() {
            Some(width) if width < self.terminal.columns().into() => self.unsent += &format!("\r{:width$}\r", ""),
            Some(_) => self.unsent += "\r\n",
            None => {}
        }
    }
}
