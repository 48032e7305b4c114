//! The GM view's tabs, tables, log and charts.

use liegeward_core::{
    host::{LoadSample, LogLine},
    protocol::Block,
};
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Rect},
    style::{Color, Style, Stylize},
    text::{Line, Span},
};

use super::{GmView, TABS, id_of};
use crate::screen::{
    canvas::{Canvas, Row, below, scrolled_to},
    palette, report,
    spot::{Spot, Tab},
};

impl GmView {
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
        type Measure = fn(&LoadSample) -> f64;
        let charts: [(&str, &str, Color, Measure); 4] = [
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
