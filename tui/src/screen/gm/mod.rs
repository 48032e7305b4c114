//! The GM view: who is on, pages, the load, servants, the market, the economy, the log, the realms and an inspector.

mod drawing;
mod input;

use std::collections::VecDeque;

use crossterm::event::KeyCode;
use liegeward_core::{
    host::{LoadSample, LogLine},
    model::{EntityId, words},
    protocol::{Block, ID_COLUMN, OnlineRow, Query, Report, View},
};

use super::{hint::Hint, spot::Tab};

const MAX_LOG_LINES: usize = 2000;

const TABS: [Tab; 9] = [
    Tab::Online,
    Tab::Servants,
    Tab::Market,
    Tab::Economy,
    Tab::Pages,
    Tab::Inspector,
    Tab::Log,
    Tab::Load,
    Tab::Realms,
];

#[derive(Default)]
pub struct GmView {
    /// The server would refuse all that it asks.
    is_denied: bool,
    is_open: bool,
    tab: Tab,
    /// What the tab's query was answered with.
    page: Report,
    inspected: Option<EntityId>,
    /// Among the rows that have an id.
    selected: usize,
    /// The first row shown; in the log, how many rows lie below the last.
    top: usize,
    follows_selection: bool,
    height: u16,
    log: VecDeque<LogLine>,
    load: Vec<LoadSample>,
}

/// The id in a row of a table that has a column of them.
fn id_of(columns: &[String], row: &[String]) -> Option<EntityId> {
    let column = columns.iter().position(|name| name == ID_COLUMN)?;
    row.get(column)?.parse::<u32>().ok().map(EntityId::from)
}

fn online(rows: &[OnlineRow]) -> Report {
    let mut frontends: Vec<_> = rows.iter().map(|row| row.frontend.to_string()).collect();
    frontends.sort();
    let counts: Vec<_> =
        frontends.chunk_by(|a, b| a == b).map(|same| format!("{} by {}", same.len(), same[0])).collect();
    let row = |row: &OnlineRow| {
        let place = row.position.map(|at| at.to_string()).unwrap_or_default();
        [row.id.to_string(), row.name.to_string(), row.frontend.to_string(), row.power.to_string(), place]
    };
    Report::new(format!("{} on: {}", words::counted(rows.len() as u64, "player"), counts.join(", ")))
        .table([ID_COLUMN, "Name", "Frontend", "Power", "Place"], rows.iter().map(row))
}

impl GmView {
    /// A loss of power closes it, and what it had is forgotten.
    pub fn allow(&mut self, is_allowed: bool) {
        if is_allowed {
            self.is_denied = false;
        } else {
            *self = GmView { is_denied: true, ..GmView::default() };
        }
    }

    pub fn is_allowed(&self) -> bool {
        !self.is_denied
    }

    pub fn query(&self) -> Option<Query> {
        match self.tab {
            _ if !self.is_open => None,
            Tab::Online => Some(Query::Who),
            Tab::Pages => Some(Query::Panel("pages".into())),
            Tab::Servants => Some(Query::Panel("servants".into())),
            Tab::Market => Some(Query::Panel("market".into())),
            Tab::Economy => Some(Query::Panel("economy".into())),
            Tab::Realms => Some(Query::Panel("realms".into())),
            Tab::Inspector => self.inspected.map(Query::Inspect),
            Tab::Log | Tab::Load => None,
        }
    }

    /// Hands back a view that is not for it.
    pub fn learn(&mut self, query: &Query, view: Option<View>) -> Option<View> {
        if self.query().as_ref() != Some(query) {
            return view;
        }
        self.page = match (view, query) {
            (Some(View::Who(rows)), _) => online(&rows),
            (Some(View::Report(report)), _) => report,
            (_, Query::Inspect(id)) => Report::new(format!("Nothing has the id {id}.")),
            _ => Report::new("There is nothing to show."),
        };
        self.selected = self.selected.min(self.ids().len().saturating_sub(1));
        None
    }

    pub fn record_activity(&mut self, log: Vec<LogLine>, load: Vec<LoadSample>) {
        let seen = self.log_seen();
        self.log.extend(log.into_iter().filter(|line| line.number > seen));
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
        self.load = load;
    }

    fn log_seen(&self) -> u64 {
        self.log.back().map_or(0, |line| line.number)
    }

    fn ids(&self) -> Vec<EntityId> {
        let ids = |block: &Block| match block {
            Block::Table { columns, rows } => rows.iter().filter_map(|row| id_of(columns, row)).collect(),
            _ => Vec::new(),
        };
        self.page.body.iter().flat_map(ids).collect()
    }

    /// Down the page if positive.
    pub fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(if self.tab == Tab::Log { -rows } else { rows });
    }

    pub fn hints(&self) -> Vec<Hint> {
        let particular = match self.tab {
            Tab::Online => vec![Hint::new("↑↓", "select"), Hint::key(KeyCode::Enter, "inspect")],
            Tab::Pages => vec![Hint::new("↑↓", "select"), Hint::key(KeyCode::Enter, "answer")],
            Tab::Servants => {
                vec![
                    Hint::new("↑↓", "select"),
                    Hint::key(KeyCode::Enter, "edit tasks"),
                    Hint::key(KeyCode::F(6), "inspect"),
                ]
            }
            Tab::Inspector => vec![Hint::new("PgUp PgDn", "scroll"), Hint::new("An id", "inspects it")],
            Tab::Market | Tab::Economy | Tab::Log | Tab::Realms => vec![Hint::new("↑↓", "scroll")],
            Tab::Load => Vec::new(),
        };
        let usual = [Hint::key(KeyCode::F(5), "refresh"), Hint::key(KeyCode::F(2), "back")];
        [Hint::new("←→", "tab")].into_iter().chain(particular).chain(usual).collect()
    }
}
