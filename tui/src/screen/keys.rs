//! The keyboard. A key goes to the search, the top window, the GM view, the focused pane or the input line.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use liegeward_core::{
    model::Direction,
    protocol::{Command, Target},
};
use tui_input::backend::crossterm::to_input_request;

use super::{
    Console, help,
    panes::{self, Entry},
    spot::{Focus, Spot},
    windows::{Dialog, stepped},
};

const FOCUS_ORDER: [Focus; 5] = [Focus::Input, Focus::Map, Focus::Nearby, Focus::Followers, Focus::Pack];

/// As on a number pad.
fn direction_of(code: KeyCode) -> Option<Direction> {
    use KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
    let clockwise = [Up, PageUp, Right, PageDown, Down, End, Left, Home];
    clockwise.into_iter().zip(Direction::ALL).find(|&(key, _)| key == code).map(|(_, direction)| direction)
}

impl Console {
    pub(super) fn press(&mut self, key: KeyEvent) {
        self.pointer = None;
        let offer = self.typing.offer.take();
        if self.press_anywhere(key) {
            return;
        }
        if self.journal.is_searching() {
            return self.press_in_search(key);
        }
        if self.press_in_window(key) || self.press_in_gm_view(key) || self.press_in_pane(key) {
            return;
        }
        match key.code {
            KeyCode::Enter => self.enter(),
            KeyCode::Tab | KeyCode::BackTab if self.input.value().is_empty() => {
                let place = FOCUS_ORDER.iter().position(|&focus| focus == self.focus).unwrap_or(0);
                self.focus_on(FOCUS_ORDER[stepped(place, FOCUS_ORDER.len(), key.code == KeyCode::Tab)]);
            }
            KeyCode::Tab | KeyCode::BackTab => self.complete(offer, key.code == KeyCode::Tab),
            KeyCode::Up | KeyCode::Down => self.recall(key.code == KeyCode::Up),
            KeyCode::PageUp => self.journal.scroll(self.journal.page()),
            KeyCode::PageDown => self.journal.scroll(-self.journal.page()),
            KeyCode::Char('?') if self.input.value().is_empty() && !self.is_filling_in() => {
                self.open(Dialog::to_read(help::page()));
            }
            _ => self.edit_by(key),
        }
    }

    fn is_filling_in(&mut self) -> bool {
        self.top_window().is_some_and(|open| open.window.asking().is_some())
    }

    fn edit_by(&mut self, key: KeyEvent) {
        if let Some(edit) = to_input_request(&Event::Key(key)) {
            self.focus_on(Focus::Input);
            self.edit(edit);
        }
    }

    fn press_anywhere(&mut self, key: KeyEvent) -> bool {
        let is_blank = self.input.value().is_empty() && self.top_window().is_none() && !self.journal.is_searching();
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('q'), true) => self.has_ended = true,
            (KeyCode::Char('c' | 'd'), true) if is_blank && !self.progress.is_busy => self.has_ended = true,
            (KeyCode::Char('c'), true) | (KeyCode::Esc, _) => self.escape(),
            // A line feed, as a program that types for us may send it.
            (KeyCode::Char('j'), true) => self.press(KeyCode::Enter.into()),
            (KeyCode::Char('f'), true) if self.journal.is_searching() => self.journal.find_next(true),
            (KeyCode::Char('f'), true) => {
                self.search.reset();
                self.journal.search("");
            }
            (KeyCode::F(1), _) => self.open(Dialog::to_read(help::page())),
            (KeyCode::F(2), _) => self.toggle_gm_view(),
            (KeyCode::F(3), _) => self.hides_map = !self.hides_map,
            (KeyCode::F(4), _) => self.send(Command::WarMode(!self.is_at_war())),
            _ => return false,
        }
        true
    }

    /// Backs out of one thing, the innermost.
    pub(super) fn escape(&mut self) {
        if self.held.take().is_some_and(|held| held.is_dragging) {
            return;
        }
        if self.journal.is_searching() {
            self.journal.show_newest();
        } else if self.cursor.is_some() {
            self.answer_cursor(None);
        } else if self.top_window().is_some() {
            self.cancel_window();
        } else if self.progress.is_busy || !self.typing.queued.is_empty() {
            self.halt();
        } else if !self.input.value().is_empty() || self.journal.is_scrolled() {
            self.input.reset();
            self.journal.show_newest();
        } else if self.shows_gm_view() {
            self.toggle_gm_view();
        } else {
            self.focus_on(Focus::Input);
        }
    }

    fn press_in_search(&mut self, key: KeyEvent) {
        match key.code {
            KeyCode::Enter | KeyCode::Up | KeyCode::Down => self.journal.find_next(key.code != KeyCode::Down),
            KeyCode::PageUp => self.journal.scroll(self.journal.page()),
            KeyCode::PageDown => self.journal.scroll(-self.journal.page()),
            _ => {
                if let Some(edit) = to_input_request(&Event::Key(key)) {
                    self.edit(edit);
                }
            }
        }
    }

    fn press_in_window(&mut self, key: KeyEvent) -> bool {
        if self.offer_to_window(|window, input| window.press(key, input)) {
            return true;
        }
        let page = self
            .spots
            .areas_of(|spot| *spot == Spot::Window)
            .next()
            .map_or(1, |area| (area.height as isize - 5).max(1));
        let Some(open) = self.top_window() else { return false };
        match key.code {
            KeyCode::Up => open.scroll(-1),
            KeyCode::Down => open.scroll(1),
            KeyCode::PageUp => open.scroll(-page),
            KeyCode::PageDown => open.scroll(page),
            _ => return false,
        }
        true
    }

    fn press_in_pane(&mut self, key: KeyEvent) -> bool {
        if self.top_window().is_some() {
            return false;
        }
        let steers = self.focus == Focus::Map || key.modifiers == KeyModifiers::SHIFT;
        match (direction_of(key.code).filter(|_| steers), self.focus, key.code) {
            (Some(direction), ..) if self.cursor.is_some() => self.aim(direction),
            (Some(direction), ..) => self.step(direction),
            (_, Focus::Input, _) => return false,
            (_, Focus::Map, KeyCode::Enter) => self.pick_at_crosshair(),
            (_, _, KeyCode::Enter) => {
                let selected = self.listed().into_iter().find(|entry| Some(entry.id()) == self.selected);
                if let Some(thing) = selected.map(Entry::thing) {
                    self.pick(&thing);
                }
            }
            (_, _, KeyCode::Up | KeyCode::Down) => {
                let entries = self.listed();
                let place = entries.iter().position(|entry| Some(entry.id()) == self.selected);
                let next = place.map_or(0, |place| stepped(place, entries.len(), key.code == KeyCode::Down));
                self.selected = entries.get(next).map(|entry| entry.id());
            }
            _ => return false,
        }
        true
    }

    pub(super) fn focus_on(&mut self, focus: Focus) {
        self.focus = focus;
        self.selected = self.listed().first().map(|entry| entry.id());
        self.crosshair =
            self.cache.me().map(|me| me.pose.position).filter(|_| focus == Focus::Map && self.cursor.is_some());
    }

    fn listed(&self) -> Vec<Entry<'_>> {
        panes::entries(&self.cache, self.focus)
    }

    /// A held key repeats faster than anyone walks, so presses during a step are let go.
    fn step(&mut self, direction: Direction) {
        if self.is_idle() {
            self.send(Command::Typed(direction.abbreviation().to_owned()));
        }
    }

    fn aim(&mut self, direction: Direction) {
        if self.crosshair.is_none() {
            self.focus_on(Focus::Map);
        }
        let next = self.crosshair.and_then(|at| at.neighbour(direction));
        self.crosshair = next.filter(|&at| self.cells_of(at).is_some()).or(self.crosshair);
    }

    /// With no target wanted, the crosshair is the player.
    fn pick_at_crosshair(&mut self) {
        let Some(at) = self.crosshair.or(self.cache.me().map(|me| me.pose.position)) else { return };
        match self.cells_of(at).and_then(|cells| self.thing_under(cells.as_position())) {
            Some(thing) => self.pick(&thing),
            None => self.answer_cursor(Some(Target::Ground(at))),
        }
    }
}
