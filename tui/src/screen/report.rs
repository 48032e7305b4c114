//! A `Report` as rows of a given width: prose, facts, tables and charts.

use liegeward_core::{
    protocol::{Block, Report, Text},
    text,
};
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Style, Stylize},
    symbols::Marker,
    text::{Line, Span},
    widgets::{Axis, Chart, Dataset, GraphType, Widget},
};
use unicode_width::UnicodeWidthStr;

use super::{canvas::fitted, command_keys::with_keys, journal, palette, pictures};

const GAP: usize = 2;
/// Prose is hard to read when it is wider.
const PROSE_WIDTH: usize = 72;
const CHART_HEIGHT: u16 = 9;

pub fn lines(report: &Report, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut follows_heading = true;
    for block in &report.body {
        lines.extend((!follows_heading).then(Line::default));
        lines.extend(block_lines(block, width));
        follows_heading = matches!(block, Block::Heading(_));
    }
    lines
}

pub fn block_lines(block: &Block, width: usize) -> Vec<Line<'static>> {
    let prose_width = width.min(PROSE_WIDTH);
    match block {
        Block::Heading(text) => wrapped(&text.to_string(), prose_width, palette::TITLE),
        Block::Paragraph(text) => paragraph(text, prose_width),
        Block::Facts(facts) => fact_lines(facts, width.min(PROSE_WIDTH + 24)),
        Block::Table { columns, rows } => table(columns, rows, width, true),
        Block::Chart { label, points } => chart_lines(label, points, prose_width as u16),
        Block::Gauges { legend, gauges } => pictures::gauges(legend, gauges, prose_width),
        Block::FamilyTree(tree) => pictures::family_tree(tree, width.min(PROSE_WIDTH + 24)),
        Block::PageBreak => vec!["· · ·".fg(palette::RULE).into()],
    }
}

pub fn wrapped(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, width.max(2)).into_iter().map(|row| Line::styled(row.into_owned(), style)).collect()
}

/// The commands that it names stand out, as in the journal.
fn paragraph(text: &Text, width: usize) -> Vec<Line<'static>> {
    if !text.has_hints() {
        return wrapped(text.as_str(), width, Style::new());
    }
    let lines = text::Line::each(text::Tone::Plain, text.clone());
    lines.into_iter().flat_map(|line| with_keys(line).wrapped(width)).map(|row| journal::drawn(&row)).collect()
}

fn fact_lines(facts: &[(Text, Text)], width: usize) -> Vec<Line<'static>> {
    let labels = facts.iter().map(|(label, _)| label.to_string().width()).max().unwrap_or(0).min(width / 2);
    let fact = |(label, value): &(Text, Text)| {
        let mut label = label.to_string();
        paragraph(value, width.saturating_sub(labels + GAP)).into_iter().map(move |mut row| {
            row.spans.insert(0, (fitted(&std::mem::take(&mut label), labels) + &" ".repeat(GAP)).cyan());
            row
        })
    };
    facts.iter().flat_map(fact).collect()
}

/// A heading line, then the rows. The widest columns give way first; their cells are wrapped, or else cut.
pub fn table(columns: &[String], rows: &[Vec<String>], width: usize, wrap: bool) -> Vec<Line<'static>> {
    let cells_in = |column| rows.iter().filter_map(move |row| row.get(column)).map(String::as_str);
    let widest = |(column, name): (usize, &String)| cells_in(column).map(str::width).fold(name.width(), usize::max);
    let mut widths: Vec<usize> = columns.iter().enumerate().map(widest).map(|widest| widest.min(width)).collect();
    let room = width.saturating_sub(GAP * columns.len().saturating_sub(1));
    for _ in room..widths.iter().sum() {
        if let Some(widest) = widths.iter_mut().max() {
            *widest -= 1;
        }
    }
    let is_figures = |column| cells_in(column).all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok());
    let figures: Vec<bool> = (0..columns.len()).map(|column| is_figures(column) && !rows.is_empty()).collect();
    let lay_out = |cells: &[String], wrap: bool| {
        let parts = |(cell, &width): (&String, &usize)| match wrap {
            true => textwrap::wrap(cell, width.max(2)).into_iter().map(String::from).collect(),
            false => vec![cell.clone()],
        };
        let cells: Vec<Vec<String>> = cells.iter().zip(&widths).map(parts).collect();
        let line = |row: usize| {
            let aligned = cells.iter().enumerate().map(|(column, parts)| {
                let (text, width) = (parts.get(row).map_or("", String::as_str), widths[column]);
                fitted(&if figures[column] { format!("{text:>width$}") } else { text.to_owned() }, width)
            });
            Line::from(aligned.collect::<Vec<_>>().join(&" ".repeat(GAP)))
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(1)).map(line).collect::<Vec<_>>()
    };
    let heading = lay_out(columns, false).into_iter().map(|line| line.cyan().bold());
    heading.chain(rows.iter().flat_map(|row| lay_out(row, wrap))).collect()
}

/// Drawn aside and cut into rows, so that it scrolls with the text around it.
fn chart_lines(label: &str, points: &[(String, f64)], width: u16) -> Vec<Line<'static>> {
    let (Some((first, _)), Some((last, _))) = (points.first(), points.last()) else {
        return vec![format!("{label}: nothing to show yet").dim().into()];
    };
    let mut aside = Buffer::empty(Rect::new(0, 0, width, CHART_HEIGHT));
    chart(&mut aside, points.iter().map(|&(_, value)| value), [first, last], Color::Green);
    let row = |row: Rect| {
        let mut covered = 0;
        let cells = row.positions().map(|at| &aside[at]).filter(|cell| {
            // The cell after a wide character is a part of it.
            let is_shown = covered == 0;
            covered = if is_shown { cell.symbol().width().saturating_sub(1) } else { covered - 1 };
            is_shown
        });
        cells.map(|cell| Span::styled(cell.symbol().to_owned(), cell.fg)).collect()
    };
    [label.to_owned().cyan().bold().into()].into_iter().chain(aside.area.rows().map(row)).collect()
}

/// Fills the buffer with a line through the values, from the first of `ends` to the second.
pub fn chart(buffer: &mut Buffer, values: impl Iterator<Item = f64>, ends: [&str; 2], colour: Color) {
    let points: Vec<_> = (0..).map(f64::from).zip(values.filter(|value| value.is_finite())).collect();
    let low = points.iter().map(|point| point.1).fold(0.0, f64::min);
    let high = round_above(points.iter().map(|point| point.1).fold(0.0, f64::max));
    let line = Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line).fg(colour).data(&points);
    let axis = |bounds, labels: [String; 2]| {
        Axis::default().fg(palette::RULE).bounds(bounds).labels(labels.map(|label| label.reset()))
    };
    Chart::new(vec![line])
        .x_axis(axis([0.0, points.len().max(2) as f64 - 1.0], ends.map(String::from)))
        .y_axis(axis([low, high], [low.floor().to_string(), high.to_string()]))
        .render(buffer.area, buffer);
}

/// The next of 1, 2, 5, 10, 20 and so on.
fn round_above(value: f64) -> f64 {
    let power = 10f64.powf(value.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|step| step * power).find(|&round| round >= value).unwrap_or(10.0 * power)
}
