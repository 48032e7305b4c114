//! The GM view: who is on, the load, servants, the market, the log, and an inspector.

use std::collections::VecDeque;

use crossterm::event::{KeyCode, KeyEvent};
use liegeward_core::{
    host::{LoadSample, LogLine},
    model::{EntityId, words},
    protocol::{Block, Command, OnlineRow, Query, Report, View},
};
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Rect},
    style::{Color, Style, Stylize},
    text::{Line, Span},
};

use super::{
    Console, Focus,
    canvas::{Canvas, Row, Spot, below, scrolled_to},
    hints::Hint,
    palette, report,
    windows::stepped,
};
use crate::link::Request;

const MAX_LOG_LINES: usize = 2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Online,
    Servants,
    Market,
    Inspector,
    Log,
    Load,
}

const TABS: [Tab; 6] = [Tab::Online, Tab::Servants, Tab::Market, Tab::Inspector, Tab::Log, Tab::Load];

#[derive(Default)]
pub struct GmView {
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
    let column = columns.iter().position(|name| name.eq_ignore_ascii_case("id"))?;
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
        .table(["Id", "Name", "Frontend", "Power", "Place"], rows.iter().map(row))
}

impl GmView {
    pub fn query(&self) -> Option<Query> {
        match self.tab {
            _ if !self.is_open => None,
            Tab::Online => Some(Query::Who),
            Tab::Servants => Some(Query::Panel("servants".into())),
            Tab::Market => Some(Query::Panel("market".into())),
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

    pub fn feel(&mut self, log: Vec<LogLine>, load: Vec<LoadSample>) {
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
            Tab::Servants => {
                vec![
                    Hint::new("↑↓", "select"),
                    Hint::key(KeyCode::Enter, "edit tasks"),
                    Hint::key(KeyCode::F(6), "inspect"),
                ]
            }
            Tab::Inspector => vec![Hint::new("PgUp PgDn", "scroll"), Hint::new("An id", "inspects it")],
            Tab::Market | Tab::Log => vec![Hint::new("↑↓", "scroll")],
            Tab::Load => Vec::new(),
        };
        let usual = [Hint::key(KeyCode::F(5), "refresh"), Hint::key(KeyCode::F(2), "back")];
        [Hint::new("←→", "tab")].into_iter().chain(particular).chain(usual).collect()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        canvas.mark(area, Spot::Gm);
        let tab = |tab: Tab| Row::new(format!(" {tab:?} ").cyan()).at(Spot::GmTab(tab)).selected_if(tab == self.tab);
        canvas.strip(area, 1, TABS.map(tab));
        let mut area = below(area, 1);
        // Where there is room, the load is always in view.
        if self.tab == Tab::Load {
            return self.draw_load(canvas, area, 2);
        } else if area.height >= 36 {
            let [page, load] = Layout::vertical([Constraint::Fill(1), Constraint::Length(12)]).areas(area);
            self.draw_load(canvas, load, 4);
            area = page;
        }
        let title = if self.tab == Tab::Log { "The server's log" } else { &self.page.title };
        let area = canvas.section(area, title, "", false);
        let (text, height) = (area.inner(Margin::new(1, 0)), usize::from(area.height));
        self.height = area.height;
        if self.tab == Tab::Log {
            let rows = self.log.iter().rev().flat_map(|line| log_rows(line, text.width.into()).into_iter().rev());
            let rows: Vec<_> = rows.take(self.top.saturating_add(height)).collect();
            self.top = rows.len().saturating_sub(height);
            return canvas.rows(text, rows.into_iter().skip(self.top).rev().map(Row::new));
        }
        let rows = self.page_rows(text.width.into());
        let selected = rows.iter().position(|row| row.spot == Some(Spot::GmRow(self.selected)));
        if let Some(selected) = selected.filter(|_| std::mem::take(&mut self.follows_selection)) {
            self.top = scrolled_to(self.top.min(selected.saturating_sub(1)), selected, height);
        }
        self.top = self.top.min(rows.len().saturating_sub(height));
        canvas.scroll_marks(area, self.top, rows.len());
        canvas.rows(text, rows.into_iter().skip(self.top));
    }

    fn page_rows(&self, width: usize) -> Vec<Row> {
        let (mut page, mut selectable) = (Vec::new(), 0..);
        for block in &self.page.body {
            match block {
                Block::Table { columns, rows } if rows.iter().any(|row| id_of(columns, row).is_some()) => {
                    let ids = [None].into_iter().chain(rows.iter().map(|row| id_of(columns, row)));
                    page.extend(report::table(columns, rows, width, false).into_iter().zip(ids).map(|(line, id)| {
                        let index = id.and_then(|_| selectable.next());
                        Row { line, spot: index.map(Spot::GmRow) }.selected_if(index == Some(self.selected))
                    }));
                }
                _ => page.extend(report::block_lines(block, width).into_iter().map(Row::new)),
            }
            page.extend((!matches!(block, Block::Heading(_))).then(Row::default));
        }
        page.pop();
        page
    }

    fn draw_load(&self, canvas: &mut Canvas, area: Rect, across: usize) {
        type Reading = fn(&LoadSample) -> f64;
        let charts: [(&str, &str, Color, Reading); 4] = [
            ("Longest tick", " ms", Color::Yellow, |sample| sample.longest_tick_ms),
            ("Load", "%", Color::Red, |sample| sample.busy_percent),
            ("Commands", " a second", Color::Green, |sample| sample.commands.into()),
            ("Players", "", Color::Cyan, |sample| sample.players.into()),
        ];
        let rows = Layout::vertical(vec![Constraint::Fill(1); charts.len() / across]).split(area);
        let cells =
            rows.iter().flat_map(|&row| Layout::horizontal(vec![Constraint::Fill(1); across]).split(row).to_vec());
        for (cell, (title, unit, colour, reading)) in cells.zip(charts) {
            let now = self.load.last().map(|sample| format!("{}{unit}", (reading(sample) * 10.0).round() / 10.0));
            let mut chart =
                Buffer::empty(canvas.section(cell, title, &now.unwrap_or_default(), false).inner(Margin::new(1, 0)));
            let ago = format!("-{}s", self.load.len());
            report::chart(&mut chart, self.load.iter().map(reading), [&ago, "now"], colour);
            chart.area.positions().for_each(|at| canvas.buffer[at] = chart[at].clone());
        }
    }
}

fn log_rows(line: &LogLine, width: usize) -> Vec<Line<'static>> {
    let style = match line.level.to_ascii_lowercase().as_str() {
        "error" => palette::FAULT,
        "warn" => Style::new().yellow(),
        _ => Style::new().green(),
    };
    let mut lead = vec![format!("{} ", line.time).dim(), Span::styled(format!("{:<6}", line.level), style)];
    let indent: usize = lead.iter().map(Span::width).sum();
    let mut rows = report::wrapped(&line.text, width.saturating_sub(indent), Style::new());
    for row in &mut rows {
        row.spans.splice(0..0, std::mem::replace(&mut lead, vec![" ".repeat(indent).into()]));
    }
    rows
}

impl Console {
    /// It steps aside while a target is wanted, since that needs the map.
    pub(super) fn shows_gm_view(&self) -> bool {
        self.gm.is_open && self.cursor.is_none()
    }

    pub(super) fn toggle_gm_view(&mut self) {
        if !std::mem::take(&mut self.gm.is_open) {
            self.show_gm_tab(self.gm.tab);
        }
    }

    pub(super) fn show_gm_tab(&mut self, tab: Tab) {
        self.focus_on(Focus::Input);
        let gm = &mut self.gm;
        (gm.is_open, gm.tab, gm.page, gm.selected, gm.top) = (true, tab, Report::new(format!("{tab:?}")), 0, 0);
        gm.inspected = gm.inspected.or(self.known.me().map(|me| me.pose.id.into()));
        self.known.want(gm.query());
        self.pulse();
    }

    pub(super) fn inspect(&mut self, id: EntityId) {
        self.gm.inspected = Some(id);
        self.show_gm_tab(Tab::Inspector);
    }

    /// For every second that the GM view is open. The panels may be long, so they wait for a command or for F5.
    pub fn pulse(&mut self) {
        self.requests.push(Request::Pulse { log_seen: self.gm.log_seen() });
        self.known.want(self.gm.query().filter(|query| !matches!(query, Query::Panel(_))));
    }

    pub(super) fn press_in_gm_view(&mut self, key: KeyEvent) -> bool {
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
            KeyCode::F(5) => self.known.want(gm.query()),
            KeyCode::F(6) => ids.get(gm.selected).into_iter().for_each(|&id| self.inspect(id)),
            _ => return false,
        }
        true
    }

    /// A line that is only an id is one to inspect.
    pub(super) fn offer_to_gm_view(&mut self) -> bool {
        let Some(id) = self.input.value().trim().parse::<u32>().ok().filter(|_| self.shows_gm_view()) else {
            return false;
        };
        self.input.reset();
        self.inspect(id.into());
        true
    }

    /// The first click selects a row, and the second opens it.
    pub(super) fn click_gm_row(&mut self, row: usize) {
        if std::mem::replace(&mut self.gm.selected, row) == row {
            self.open_gm_row();
        }
    }

    fn open_gm_row(&mut self) {
        match self.gm.ids().get(self.gm.selected) {
            Some(id) if self.gm.tab == Tab::Servants => self.send(Command::Typed(format!("#servant {id} tasks"))),
            Some(&id) => self.inspect(id),
            None => {}
        }
    }
}
