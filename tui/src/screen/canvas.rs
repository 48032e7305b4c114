//! A frame being drawn. It remembers what lies where, so that the mouse needs no second copy of the layout.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Clear, Widget},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{
    palette,
    spot::{Spot, Spots},
};

#[derive(Clone, Default)]
pub struct Row {
    pub line: Line<'static>,
    pub spot: Option<Spot>,
}

impl Row {
    pub fn new(line: impl Into<Line<'static>>) -> Row {
        Row { line: line.into(), spot: None }
    }

    pub fn at(self, spot: Spot) -> Row {
        Row { spot: Some(spot), ..self }
    }

    pub fn selected_if(mut self, selected: bool) -> Row {
        if selected {
            self.line.spans.iter_mut().for_each(|span| span.style = Style::new());
            self.line.style = palette::SELECTED;
        }
        self
    }
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub spots: Spots,
    pub caret: Option<Position>,
}

impl Canvas<'_> {
    pub fn put(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// A wide character just to the left would hide the area's first column, so it goes too.
    pub fn clear(&mut self, area: Rect) {
        self.put(area, Clear);
        for row in area.rows().filter(|row| row.x > 0) {
            if let Some(cell) = self.buffer.cell_mut((row.x - 1, row.y)).filter(|cell| cell.symbol().width() > 1) {
                cell.set_symbol(" ");
            }
        }
    }

    pub fn mark(&mut self, area: Rect, spot: Spot) {
        self.spots.add(area, spot);
    }

    pub fn rows(&mut self, area: Rect, rows: impl IntoIterator<Item = Row>) {
        for (place, row) in area.rows().zip(rows) {
            self.put(place, row.line);
            if let Some(spot) = row.spot {
                self.mark(place, spot);
            }
        }
    }

    /// Labels side by side, as many as fit whole.
    pub fn strip(&mut self, mut area: Rect, gap: u16, labels: impl IntoIterator<Item = Row>) {
        for label in labels {
            let Some(width) = u16::try_from(label.line.width()).ok().filter(|&width| width <= area.width) else {
                return;
            };
            self.rows(Rect { width, ..area }, [label]);
            area = Rect { x: area.x + width + gap, width: area.width.saturating_sub(width + gap), ..area };
        }
    }

    /// Arrows on the area's last column, where some of `total` rows lie above or below those shown.
    pub fn scroll_marks(&mut self, area: Rect, top: usize, total: usize) {
        let Some(edge) = area.columns().next_back().filter(|edge| !edge.is_empty()) else { return };
        if top > 0 {
            self.put(edge, "↑".cyan());
        }
        if top + usize::from(area.height) < total {
            self.put(below(edge, edge.height - 1), "↓".cyan());
        }
    }

    /// Draws a titled rule on the first row, and returns the rest.
    pub fn section(&mut self, area: Rect, title: &str, note: &str, focused: bool) -> Rect {
        let title = Span::styled(format!(" {title} "), if focused { palette::SELECTED } else { palette::TITLE });
        let note = if note.is_empty() { String::new() } else { format!(" {note} ") };
        let rule = "─".repeat(usize::from(area.width).saturating_sub(title.width() + note.width() + 2));
        let line = vec!["─".fg(palette::RULE), title, rule.fg(palette::RULE), note.dim(), "─".fg(palette::RULE)];
        self.rows(area, [Row::new(line)]);
        below(area, 1)
    }
}

/// What is left of an area under its first rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// The first row to show so that `wanted` is among `height` rows, moving as little as it can from `top`.
pub fn scrolled_to(top: usize, wanted: usize, height: usize) -> usize {
    top.min(wanted).max((wanted + 1).saturating_sub(height.max(1)))
}

/// Exactly `width` columns: padded, or cut with an ellipsis.
pub fn fitted(text: &str, width: usize) -> String {
    let mut kept = text.to_owned();
    if text.width() > width {
        let mut used = 0;
        let fits = |letter: &char| {
            used += letter.width().unwrap_or(0);
            used < width
        };
        kept = text.chars().take_while(fits).chain((width > 0).then_some('…')).collect();
    }
    let padding = " ".repeat(width.saturating_sub(kept.width()));
    kept + &padding
}

/// `lead`, then `name` cut to whatever room is left, then `trail` against the right edge.
pub fn spread(lead: Vec<Span<'static>>, name: Span<'static>, trail: Vec<Span<'static>>, width: u16) -> Line<'static> {
    let taken: usize = lead.iter().chain(&trail).map(Span::width).sum();
    let name = Span::styled(fitted(&name.content, usize::from(width).saturating_sub(taken)), name.style);
    lead.into_iter().chain([name]).chain(trail).collect()
}

/// Whatever is above zero shows at least one cell.
pub fn bar(percent: u8, width: usize, style: Style) -> [Span<'static>; 2] {
    let full = (usize::from(percent.min(100)) * width).div_ceil(100);
    [Span::styled("■".repeat(full), style), "·".repeat(width - full).fg(palette::RULE)]
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn fitted_text_has_exactly_its_width(text in "[a-z 馬の🐴é]{0,20}", width in 0..30usize) {
            prop_assert_eq!(fitted(&text, width).width(), width);
        }
    }
}
