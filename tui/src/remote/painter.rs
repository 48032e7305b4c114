//! Turns each frame into the escape codes for what has changed since the last.
//!
//! ratatui's own backend asks the server's terminal for its size, and on Windows for its abilities, so it cannot serve.

use std::fmt;

use crossterm::{
    Command,
    cursor::{Hide, MoveTo, Show},
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    style::{self, Attribute, SetAttribute, SetBackgroundColor, SetForegroundColor},
    terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{
    backend::IntoCrossterm,
    buffer::{Buffer, Cell},
    layout::Position,
    style::Modifier,
};

const ATTRIBUTES: [(Modifier, Attribute); 5] = [
    (Modifier::BOLD, Attribute::Bold),
    (Modifier::DIM, Attribute::Dim),
    (Modifier::ITALIC, Attribute::Italic),
    (Modifier::UNDERLINED, Attribute::Underlined),
    (Modifier::REVERSED, Attribute::Reverse),
];

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    caret: Option<Position>,
}

impl Painter {
    pub fn take_terminal(out: &mut String) -> fmt::Result {
        // The client's palette decides, and not a `NO_COLOR` of the server's.
        style::force_color_output(true);
        EnterAlternateScreen.write_ansi(out)?;
        EnableMouseCapture.write_ansi(out)?;
        EnableBracketedPaste.write_ansi(out)
    }

    pub fn give_terminal_back(out: &mut String) -> fmt::Result {
        DisableBracketedPaste.write_ansi(out)?;
        DisableMouseCapture.write_ansi(out)?;
        LeaveAlternateScreen.write_ansi(out)?;
        Show.write_ansi(out)
    }

    /// Writes nothing if nothing has changed.
    pub fn paint(&mut self, frame: Buffer, caret: Option<Position>, out: &mut String) -> fmt::Result {
        if self.shown.area != frame.area {
            Clear(ClearType::All).write_ansi(out)?;
            self.shown = Buffer::empty(frame.area);
        }
        let mut changes = self.shown.diff_iter(&frame).peekable();
        if changes.peek().is_none() && caret == self.caret {
            return Ok(());
        }
        Hide.write_ansi(out)?;
        let (blank, mut next) = (Cell::EMPTY, None);
        let mut last = &blank;
        for (x, y, cell) in changes {
            if next != Some((x, y)) {
                MoveTo(x, y).write_ansi(out)?;
            }
            change_style(last, cell, out)?;
            out.push_str(cell.symbol());
            (last, next) = (cell, Some((x + 1, y)));
        }
        SetAttribute(Attribute::Reset).write_ansi(out)?;
        if let Some(Position { x, y }) = caret {
            MoveTo(x, y).write_ansi(out)?;
            Show.write_ansi(out)?;
        }
        (self.shown, self.caret) = (frame, caret);
        Ok(())
    }
}

fn change_style(from: &Cell, to: &Cell, out: &mut String) -> fmt::Result {
    let (mut ink, mut paper) = (from.fg, from.bg);
    if from.modifier != to.modifier {
        SetAttribute(Attribute::Reset).write_ansi(out)?;
        (ink, paper) = Default::default();
        for (modifier, attribute) in ATTRIBUTES {
            if to.modifier.contains(modifier) {
                SetAttribute(attribute).write_ansi(out)?;
            }
        }
    }
    if ink != to.fg {
        SetForegroundColor(to.fg.into_crossterm()).write_ansi(out)?;
    }
    if paper != to.bg {
        SetBackgroundColor(to.bg.into_crossterm()).write_ansi(out)?;
    }
    Ok(())
}
