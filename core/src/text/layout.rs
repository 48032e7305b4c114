//! Lines as a terminal gets them. One that many are to read is wrapped and coloured once for each kind of terminal.

use std::{cell::RefCell, rc::Rc};

use super::line::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// `None` leaves the wrapping to the terminal.
    pub columns: Option<usize>,
    pub colour: bool,
    pub row_end: &'static str,
}

impl Layout {
    pub fn rows(self, line: &Line) -> Vec<Line> {
        line.wrapped(self.columns.unwrap_or(usize::MAX))
    }

    /// Unwrapped and unended, as a prompt is.
    pub fn paint(self, line: &Line) -> String {
        if self.colour { line.ansi() } else { line.to_string() }
    }

    pub fn text(self, line: &Line) -> String {
        self.rows(line).iter().map(|row| self.paint(row) + self.row_end).collect()
    }
}

/// A line that any number of players share, with its layouts so far.
#[derive(Clone)]
pub struct SharedLine(Rc<LineWithLayouts>);

struct LineWithLayouts {
    line: Line,
    width: usize,
    texts: RefCell<Vec<(Layout, Rc<str>)>>,
}

impl From<Line> for SharedLine {
    fn from(line: Line) -> SharedLine {
        SharedLine(Rc::new(LineWithLayouts { width: line.width(), line, texts: RefCell::default() }))
    }
}

impl SharedLine {
    pub fn into_line(self) -> Line {
        Rc::try_unwrap(self.0).map_or_else(|shared| shared.line.clone(), |own| own.line)
    }

    pub fn text(&self, layout: Layout) -> Rc<str> {
        // All the windows that it fits are alike.
        let layout = Layout { columns: layout.columns.filter(|&columns| columns < self.0.width), ..layout };
        let mut texts = self.0.texts.borrow_mut();
        let made = texts.iter().find(|(own, _)| *own == layout).map(|(_, text)| text.clone());
        made.unwrap_or_else(|| {
            let text: Rc<str> = layout.text(&self.0.line).into();
            texts.push((layout, text.clone()));
            text
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_laid_out_once_for_all_the_windows_that_it_fits() {
        let told = SharedLine::from(Line::plain("good morning to you"));
        let text = |columns| told.clone().text(Layout { columns, colour: false, row_end: "\n" });
        assert!(Rc::ptr_eq(&text(Some(80)), &text(None)) && Rc::ptr_eq(&text(Some(12)), &text(Some(12))));
        assert_eq!(&*text(Some(12)), "good morning\nto you\n");
    }
}
