//! Sizes, places, frames and scrolls the top window.

use ratatui::{
    layout::{Margin, Position, Rect},
    style::Stylize,
    text::Span,
    widgets::{Block, BorderType},
};
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use super::{Open, WindowContent};
use crate::screen::{
    canvas::{Canvas, Row, below, fitted, scrolled_to},
    palette, report,
    spot::Spot,
};

/// The border and a space inside it.
const MARGIN: Margin = Margin::new(2, 1);
const MAX_WIDTH: u16 = 140;
const SLIVERS: usize = 10;
/// A window is not squeezed into fewer columns than this to keep the side in view.
const NARROWEST: usize = 44;

impl Open {
    /// Narrow, unless that makes it much longer or too long for the screen.
    fn best_sheet(&self, input: &Input, narrow: usize, wide: usize, body: Rect) -> WindowContent {
        let [narrow, wide] = [narrow.max(NARROWEST).min(wide), wide].map(|width| self.window.sheet(width, input));
        let longest =
            (wide.rows.len() * 3 / 2 + 1).min(usize::from(body.height.saturating_sub(4))).max(wide.rows.len());
        if narrow.rows.len() <= longest { narrow } else { wide }
    }

    /// Over `preferred` if it fits there, so that the journal stays in view; else anywhere in `body`.
    pub fn draw(&mut self, canvas: &mut Canvas, input: &Input, preferred: Rect, body: Rect) {
        let room = usize::from(body.inner(MARGIN).width.min(MAX_WIDTH));
        let sheet = self.best_sheet(input, usize::from(preferred.inner(MARGIN).width).min(room), room, body);
        let buttons = sheet.buttons.iter().map(|button| button.line.width() + 1).sum();
        let widths = sheet.rows.iter().map(|row| row.line.width()).chain([buttons, sheet.title.width() + 2]);
        let least = if self.refusal.is_some() { 32 } else { 14 };
        let width = widths.fold(least, usize::max).min(room);
        // Slivers of the screen to each side would only be noise.
        let width = if width + SLIVERS > usize::from(body.inner(MARGIN).width) { room } else { width };
        let refusal =
            self.refusal.iter().flat_map(|refusal| report::wrapped(&refusal.to_string(), width, palette::FAULT));
        let mut foot: Vec<_> = refusal.map(Row::new).collect();
        if !sheet.buttons.is_empty() {
            foot.resize(foot.len().max(1) + 1, Row::default());
        }
        let height = (sheet.rows.len() + foot.len() + 2).min(body.height.into());
        let area = place(width as u16 + 2 * MARGIN.horizontal, height as u16, sheet.beside, preferred, body);

        let title = format!(" {} ", fitted(&sheet.title, width.saturating_sub(1)).trim_end());
        let border = Block::bordered().border_type(BorderType::Rounded).title(Span::styled(title, palette::TITLE));
        canvas.clear(area);
        canvas.put(area, border.border_style(palette::TITLE.not_bold()));
        canvas.mark(area, Spot::Window);

        let inside = area.inner(MARGIN);
        // A long window opens at its top, unless it opens for typing.
        let has_moved = self.followed != sheet.focus && (self.followed.is_some() || sheet.caret.is_some());
        let page = Rect { height: inside.height.saturating_sub(foot.len() as u16), ..inside };
        if let Some(focus) = sheet.focus.filter(|_| has_moved || !input.value().is_empty()) {
            self.top = scrolled_to(self.top, focus, page.height.into());
        }
        self.followed = sheet.focus;
        self.top = self.top.min(sheet.rows.len().saturating_sub(page.height.into()));
        if let (Some(row), Some(column)) = (sheet.focus.and_then(|focus| focus.checked_sub(self.top)), sheet.caret) {
            canvas.caret =
                Some(Position::new(page.x + column, page.y.saturating_add(row as u16))).filter(|&at| page.contains(at));
        }
        canvas.scroll_marks(Rect { width: page.width + MARGIN.horizontal, ..page }, self.top, sheet.rows.len());
        canvas.rows(page, sheet.rows.into_iter().skip(self.top));
        canvas.rows(below(inside, page.height), foot);
        canvas.strip(below(inside, inside.height.saturating_sub(1)), 1, sheet.buttons);
    }
}

fn place(width: u16, height: u16, beside: Option<Rect>, preferred: Rect, body: Rect) -> Rect {
    let centred = |start: u16, room: u16, size: u16| start + room.saturating_sub(size) / 2;
    let (x, y) = match beside {
        Some(cells) if cells.right() + 1 + width <= body.right() => (cells.right() + 1, cells.y),
        Some(cells) => (cells.x.saturating_sub(width + 1), cells.y),
        None if width <= preferred.width => {
            (centred(preferred.x, preferred.width, width), centred(preferred.y, preferred.height, height))
        }
        None => (centred(body.x, body.width, width), centred(preferred.y, preferred.height, height)),
    };
    Rect::new(x, y, width, height).clamp(body)
}

pub fn button(label: &str, spot: Spot) -> Row {
    Row::new(format!("[ {label} ]").cyan().bold()).at(spot)
}
