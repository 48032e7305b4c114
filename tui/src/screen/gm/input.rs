//! Opening the GM view, and what keys and clicks do in it.

use crossterm::event::{KeyCode, KeyEvent};
use liegeward_core::{
    model::EntityId,
    protocol::{Command, Query, Report},
    text::{Line, Tone},
};

use super::TABS;
use crate::{
    link::Request,
    screen::{
        Console,
        spot::{Focus, Tab},
        windows::stepped,
    },
};

liegeward_core::messages! {
    FOR_STAFF("tui-gm-view-for-staff") = "The GM view is for staff.";
}

impl Console {
    /// It steps aside while a target is wanted, since that needs the map.
    pub(crate) fn shows_gm_view(&self) -> bool {
        self.gm.is_open && self.cursor.is_none()
    }

    pub(crate) fn toggle_gm_view(&mut self) {
        if !std::mem::take(&mut self.gm.is_open) {
            self.show_gm_tab(self.gm.tab);
        }
    }

    pub(crate) fn show_gm_tab(&mut self, tab: Tab) {
        if !self.gm.is_allowed() {
            return self.journal.push(Line::new(Tone::Failure, FOR_STAFF), self.memory.journal);
        }
        self.focus_on(Focus::Input);
        let gm = &mut self.gm;
        (gm.is_open, gm.tab, gm.page, gm.selected, gm.top) = (true, tab, Report::new(format!("{tab:?}")), 0, 0);
        gm.inspected = gm.inspected.or(self.cache.me().map(|me| me.pose.id.into()));
        self.cache.want(gm.query());
        self.pulse();
    }

    pub(crate) fn inspect(&mut self, id: EntityId) {
        self.gm.inspected = Some(id);
        self.show_gm_tab(Tab::Inspector);
    }

    /// For every second that the GM view is open. Most panels may be long, so they wait for a command or for F5.
    pub fn pulse(&mut self) {
        self.requests.push(Request::ServerActivity { log_seen: self.gm.log_seen() });
        let may_be_long = |query: &Query| matches!(query, Query::Panel(_)) && self.gm.tab != Tab::Realms;
        let query = self.gm.query().filter(|query| !may_be_long(query));
        self.cache.want(query);
    }

    pub(crate) fn press_in_gm_view(&mut self, key: KeyEvent) -> bool {
        if !self.shows_gm_view() || self.top_window().is_some() || !self.input.value().is_empty() {
            return false;
        }
        let (gm, forwards) =
            (&mut self.gm, matches!(key.code, KeyCode::Right | KeyCode::Tab | KeyCode::Down | KeyCode::PageDown));
        let (ids, sign) = (gm.ids(), if forwards { 1 } else { -1 });
        match key.code {
            KeyCode::Left | KeyCode::Right | KeyCode::Tab | KeyCode::BackTab => {
                self.show_gm_tab(TABS[stepped(self.gm.tab as usize, TABS.len(), forwards)]);
            }
            KeyCode::Up | KeyCode::Down if ids.is_empty() => gm.scroll(sign),
            KeyCode::Up | KeyCode::Down => {
                (gm.selected, gm.follows_selection) = (stepped(gm.selected, ids.len(), forwards), true);
            }
            KeyCode::PageUp | KeyCode::PageDown => gm.scroll(sign * (gm.height as isize - 1).max(1)),
            KeyCode::Enter => self.open_gm_row(),
            KeyCode::F(5) => self.cache.want(gm.query()),
            KeyCode::F(6) => {
                if let Some(&id) = ids.get(gm.selected) {
                    self.inspect(id);
                }
            }
            _ => return false,
        }
        true
    }

    /// A line that is only an id is one to inspect.
    pub(crate) fn offer_to_gm_view(&mut self) -> bool {
        let Some(id) = self.input.value().trim().parse::<u32>().ok().filter(|_| self.shows_gm_view()) else {
            return false;
        };
        self.input.reset();
        self.inspect(id.into());
        true
    }

    /// The first click selects a row, and the second opens it.
    pub(crate) fn click_gm_row(&mut self, row: usize) {
        if std::mem::replace(&mut self.gm.selected, row) == row {
            self.open_gm_row();
        }
    }

    fn open_gm_row(&mut self) {
        match self.gm.ids().get(self.gm.selected) {
            Some(id) if self.gm.tab == Tab::Servants => self.send(Command::Typed(format!("#servant {id} tasks"))),
            Some(id) if self.gm.tab == Tab::Pages => self.send(Command::Typed(format!("#pages answer {id}"))),
            Some(&id) => self.inspect(id),
            None => {}
        }
    }
}
