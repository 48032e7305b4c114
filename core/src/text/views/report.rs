//! Reports, and the tables that other views use too.

use unicode_width::UnicodeWidthStr;

use super::pictures;
use crate::{
    model::words,
    protocol::{Block, Report, Text},
    text::{DisplayOptions, Line, Tone},
};

crate::messages! {
    CHART_RANGE("view-chart-range") = "{ $first } to { $last }";
}

const GAP: usize = 2;
const LONGEST_BAR: f64 = 30.0;

pub fn report(report: &Report, style: &DisplayOptions) -> Vec<Line> {
    let mut lines = Line::each(Tone::Heading, words::capitalised(&report.title));
    for block in &report.body {
        lines.extend(match block {
            Block::Heading(text) => Line::each(Tone::Heading, text.clone()),
            Block::Paragraph(text) => Line::each(Tone::Plain, text.clone()),
            Block::Facts(facts) => {
                let fact = |(label, value): &(Text, Text)| {
                    let label = Line::new(Tone::Faint, format_args!("  {}: ", label.as_str().trim_end_matches(':')));
                    label.then(Line::worded(Tone::Plain, value.clone())).hanging(4)
                };
                facts.iter().map(fact).collect()
            }
            Block::Table { columns, rows } => table(columns, rows.clone(), style),
            Block::Chart { label, points } => chart(label, points, style),
            Block::Gauges { legend, gauges } => pictures::gauges(legend, gauges, style),
            Block::FamilyTree(tree) => pictures::family_tree(tree, style),
            Block::PageBreak => Vec::new(),
        });
    }
    lines
}

/// A row for each run of equal values.
fn chart(label: &str, points: &[(String, f64)], style: &DisplayOptions) -> Vec<Line> {
    let highest = points.iter().map(|&(_, value)| value).fold(f64::MIN_POSITIVE, f64::max);
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    let row = |run: &[(String, f64)]| {
        let (first, value) = &run[0];
        let name = run[1..]
            .last()
            .map_or_else(|| first.clone(), |(last, _)| CHART_RANGE.with("first", first).with("last", last).into());
        let bar = if style.screen_reader { 0 } else { (value / highest * LONGEST_BAR).round() as usize };
        vec![name, rounded(*value).to_string(), "#".repeat(bar)]
    };
    let runs = points.chunk_by(|one, next| rounded(one.1) == rounded(next.1));
    table(&["", label, ""], runs.map(row).collect(), style)
}

/// In columns if they fit and can be seen, and else a sentence for each row.
pub fn table(columns: &[impl AsRef<str>], rows: Vec<Vec<String>>, style: &DisplayOptions) -> Vec<Line> {
    let columns: Vec<&str> = columns.iter().map(AsRef::as_ref).collect();
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let widths: Vec<usize> = (0..columns.len())
        .map(|column| cells(column).map(|cell| cell.width()).fold(columns[column].width(), usize::max))
        .collect();
    let before_last: usize = widths.iter().rev().skip(1).map(|width| width + GAP).sum::<usize>() + GAP;
    let needed = before_last + widths.last().map_or(0, |&last| last.min(24));
    if style.screen_reader || style.width.is_some_and(|width| needed > width.into()) || rows.is_empty() {
        return rows.iter().map(|row| sentence(&columns, row)).collect();
    }

    let is_number = |cell: &String| cell.is_empty() || cell.trim_end_matches('%').parse::<f64>().is_ok();
    let numeric: Vec<bool> = (0..columns.len()).map(|column| cells(column).all(is_number)).collect();
    let aligned = |tone: Tone, row: &mut dyn Iterator<Item = &str>| {
        let padded = row.zip(&widths).zip(&numeric).map(|((cell, width), &numeric)| {
            let padding = " ".repeat(width - cell.width());
            if numeric { format!("  {padding}{cell}") } else { format!("  {cell}{padding}") }
        });
        Line::new(tone, padded.collect::<String>().trim_end()).hanging(before_last)
    };
    let heads = columns.iter().any(|head| !head.is_empty()).then(|| aligned(Tone::Faint, &mut columns.iter().copied()));
    heads.into_iter().chain(rows.iter().map(|row| aligned(Tone::Plain, &mut row.iter().map(String::as_str)))).collect()
}

fn sentence(columns: &[&str], row: &[String]) -> Line {
    let cells = columns.iter().zip(row).enumerate().filter(|(_, (_, cell))| !cell.is_empty());
    let parts = cells.enumerate().map(|(place, (index, (head, cell)))| match place {
        0 if index == 0 || head.is_empty() => cell.clone(),
        0 => format!("{head}: {cell}"),
        1 if head.is_empty() => format!(": {cell}"),
        _ if head.is_empty() => format!(", {cell}"),
        _ => format!(", {}: {cell}", head.to_lowercase()),
    });
    Line::plain(format_args!("{}.", parts.collect::<String>().trim_end_matches('.'))).hanging(2)
}
