//! Gauges and family trees, in colour.

use liegeward_core::protocol::{FamilyTree, Gauge};
use ratatui::{
    style::{Color, Stylize},
    text::Line,
};
use unicode_width::UnicodeWidthStr;

use super::{canvas::fitted, palette};

const WIDEST_BAR: usize = 40;
const NARROWEST_BAR: usize = 4;
const GAP: &str = "  ";
/// Each part has a glyph of its own, so that they differ without colour too.
const PARTS: [(&str, Color); 4] =
    [("█", Color::Blue), ("▓", Color::Green), ("▒", Color::Yellow), ("▚", Color::Magenta)];

pub fn gauges(legend: &[String], gauges: &[Gauge], width: usize) -> Vec<Line<'static>> {
    let labels = gauges.iter().map(|it| it.label.width()).max().unwrap_or(0).min(width / 3);
    let figures = gauges.iter().map(|it| it.figure.width()).max().unwrap_or(0);
    let bar = width.saturating_sub(labels + figures + 2 * GAP.len()).clamp(NARROWEST_BAR, WIDEST_BAR);
    let mut lines = Vec::new();
    for gauge in gauges {
        let mut line = Line::from((fitted(&gauge.label, labels) + GAP).cyan());
        let (parts, empty) = gauge.cells(bar);
        for (cells, &(glyph, colour)) in parts.into_iter().zip(PARTS.iter().cycle()) {
            line.push_span(glyph.repeat(cells).fg(colour));
        }
        line.push_span("·".repeat(empty).fg(palette::RULE));
        line.push_span(format!("{GAP}{}", gauge.figure));
        lines.push(line);
    }
    if !legend.is_empty() {
        let mut line = Line::from(" ".repeat(labels));
        for (name, &(glyph, colour)) in legend.iter().zip(PARTS.iter().cycle()) {
            line.push_span(format!("{GAP}{glyph} ").fg(colour));
            line.push_span(name.clone().dim());
        }
        lines.push(line);
    }
    lines
}

/// A note that does not fit goes on under itself, and the upright lines run on beside it.
pub fn family_tree(tree: &FamilyTree, width: usize) -> Vec<Line<'static>> {
    let rows = tree.bracket(["┌─ ", "└─ ", "│  "]);
    let names = rows.iter().map(|(joins, member)| joins.width() + member.name.width()).max().unwrap_or(0);
    let names = names.min(width / 2) + GAP.len();
    let mut lines = Vec::new();
    for (joins, member) in rows {
        let name = fitted(&member.name, names.saturating_sub(joins.width()));
        let name = if member.is_rare { name.light_magenta().bold() } else { name.bold() };
        let mut beside = vec![joins.clone().fg(palette::RULE), name];
        let mut uprights = joins.replace("┌─", "│ ").replace("└─", "  ");
        if !member.parents.is_empty() {
            uprights.push('│');
        }
        for note in textwrap::wrap(&member.note, width.saturating_sub(names).max(2)) {
            beside.push(note.into_owned().into());
            lines.push(Line::from(beside));
            beside = vec![fitted(&uprights, names).fg(palette::RULE)];
        }
    }
    lines
}
