//! Gauges and family trees, in plain characters.

use unicode_width::UnicodeWidthStr;

use crate::{
    protocol::{FamilyTree, Gauge},
    text::{DisplayOptions, Line, Tone},
};

crate::messages! {
    MEMBER("view-family-member") = "{ $back ->
        [0] { $name }
        [1] Parent: { $name }
       *[other] Grandparent: { $name }
    }";
}

const WIDEST_BAR: usize = 30;
const NARROWEST_BAR: usize = 8;
/// The columns of a row that are neither label, bar nor figure.
const MARGINS: usize = 6;
const PARTS: [(&str, Tone); 4] = [("=", Tone::Plain), ("#", Tone::Friend), ("*", Tone::Item), ("+", Tone::Notice)];

pub(super) fn gauges(legend: &[String], gauges: &[Gauge], style: &DisplayOptions) -> Vec<Line> {
    if style.screen_reader {
        return gauges.iter().map(|it| Line::plain(format_args!("{}: {}.", it.label, it.figure))).collect();
    }
    let labels = gauges.iter().map(|it| it.label.width()).max().unwrap_or(0);
    let figures = gauges.iter().map(|it| it.figure.width()).max().unwrap_or(0);
    let room = style.width.map_or(WIDEST_BAR, |width| usize::from(width).saturating_sub(labels + figures + MARGINS));
    let mut lines = Vec::new();
    for gauge in gauges {
        let padding = " ".repeat(labels - gauge.label.width());
        let mut line = Line::new(Tone::Faint, format_args!("  {}{padding}  ", gauge.label));
        let (parts, empty) = gauge.cells(room.clamp(NARROWEST_BAR, WIDEST_BAR));
        for (cells, (glyph, tone)) in parts.into_iter().zip(PARTS.iter().cycle()) {
            line.push(*tone, glyph.repeat(cells));
        }
        lines.push(line.and(Tone::Faint, ".".repeat(empty)).and(Tone::Plain, format_args!("  {}", gauge.figure)));
    }
    if !legend.is_empty() {
        let mut line = Line::plain("");
        for (name, (glyph, tone)) in legend.iter().zip(PARTS.iter().cycle()) {
            line = line.and(*tone, format_args!("  {glyph}")).and(Tone::Faint, format_args!(" {name}"));
        }
        lines.push(line);
    }
    lines
}

pub(super) fn family_tree(tree: &FamilyTree, style: &DisplayOptions) -> Vec<Line> {
    let mut lines = Vec::new();
    if style.screen_reader {
        for (back, member) in tree.members() {
            let name = MEMBER.with("back", back).with("name", &member.name);
            lines.push(Line::plain(format_args!("{name}, {}.", member.note)));
        }
        return lines;
    }
    for (joins, member) in tree.bracket([".- ", "'- ", "|  "]) {
        let name_tone = if member.is_rare { Tone::Item } else { Tone::Name };
        let line = Line::new(Tone::Faint, format_args!("  {joins}")).and(name_tone, &member.name);
        lines.push(line.and(Tone::Plain, format_args!("  {}", member.note)).hanging(joins.len() + 4));
    }
    lines
}
