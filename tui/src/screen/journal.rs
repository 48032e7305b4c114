//! All that has been told, with scrollback and search.

use std::{cell::OnceCell, collections::VecDeque};

use liegeward_core::text::{Line, Tone};
use ratatui::{
    layout::Rect,
    style::{Color, Modifier, Style},
    text::{self, Span},
};

use super::{
    canvas::{Canvas, Row, below},
    palette,
    spot::Spot,
};

#[derive(Default)]
pub struct Journal {
    /// Newest first.
    lines: VecDeque<Entry>,
    /// How many rows lie below the last one shown.
    back: usize,
    search: Option<Search>,
    /// Where it was last drawn.
    area: Rect,
}

struct Entry {
    line: Line,
    /// Worked out when they are first needed, and again after a change of width.
    rows: OnceCell<Vec<Line>>,
}

struct Search {
    /// In lower case.
    words: String,
    /// The lines that hold them, newest first.
    matches: VecDeque<usize>,
    found: Option<usize>,
}

impl Search {
    fn fits(&self, line: &Line) -> bool {
        !self.words.is_empty() && line.to_string().to_lowercase().contains(&self.words)
    }
}

impl Journal {
    /// A reader who has scrolled back keeps their place.
    pub fn push(&mut self, line: Line, most_kept: usize) {
        let entry = Entry { line, rows: OnceCell::new() };
        if self.back > 0 {
            self.back += self.rows_of(&entry).len();
        }
        if let Some(search) = &mut self.search {
            search.matches.iter_mut().chain(&mut search.found).for_each(|index| *index += 1);
            search.matches.pop_back_if(|index| *index >= most_kept);
            if search.fits(&entry.line) {
                search.matches.push_front(0);
            }
        }
        self.lines.push_front(entry);
        self.lines.truncate(most_kept);
    }

    /// Oldest first.
    pub fn text(&self) -> impl Iterator<Item = String> {
        self.lines.iter().rev().map(|entry| entry.line.to_string())
    }

    fn rows_of<'a>(&self, entry: &'a Entry) -> &'a [Line] {
        entry.rows.get_or_init(|| entry.line.wrapped(usize::from(self.area.width.max(4))))
    }

    /// Towards the past if positive.
    pub fn scroll(&mut self, rows: isize) {
        self.back = self.back.saturating_add_signed(rows);
    }

    pub fn page(&self) -> isize {
        (self.area.height as isize - 1).max(1)
    }

    pub fn is_scrolled(&self) -> bool {
        self.back > 0
    }

    pub fn show_newest(&mut self) {
        (self.back, self.search) = (0, None);
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn search(&mut self, words: &str) {
        let mut search = Search { words: words.trim().to_lowercase(), matches: VecDeque::new(), found: None };
        search.matches = (0..self.lines.len()).filter(|&index| search.fits(&self.lines[index].line)).collect();
        (self.search, self.back) = (Some(search), 0);
        self.find_next(true);
    }

    pub fn find_next(&mut self, older: bool) {
        let Some(Search { matches, found, .. }) = &mut self.search else { return };
        let next = if older {
            matches.iter().find(|&&index| Some(index) > *found)
        } else {
            matches.iter().rfind(|&&index| Some(index) < *found)
        };
        if let Some(&next) = next {
            *found = Some(next);
            let newer_rows: usize = self.lines.range(..next).map(|entry| self.rows_of(entry).len()).sum();
            self.back = newer_rows.saturating_sub(usize::from(self.area.height / 2));
        }
    }

    fn note(&self) -> String {
        match &self.search {
            Some(Search { words, matches, found }) if !words.is_empty() => {
                let place = matches.iter().position(|&index| Some(index) == *found);
                place.map_or("no match".to_owned(), |place| format!("match {} of {}", place + 1, matches.len()))
            }
            _ if self.back > 0 => format!("{} more below", self.back),
            _ => String::new(),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        canvas.mark(area, Spot::Journal);
        if std::mem::replace(&mut self.area, below(area, 1)).width != area.width {
            self.lines.iter_mut().for_each(|entry| drop(entry.rows.take()));
        }
        let height = usize::from(self.area.height);
        let rows = self.lines.iter().enumerate();
        let rows = rows.flat_map(|(index, entry)| self.rows_of(entry).iter().rev().map(move |row| (index, row)));
        let rows: Vec<_> = rows.take(self.back.saturating_add(height)).collect();
        self.back = rows.len().saturating_sub(height);
        let shown = rows[self.back..].iter().rev().map(|(index, row)| Row::new(self.styled(*index, row)));
        // The newest line is always just above the input line.
        canvas.rows(below(self.area, (height - shown.len()) as u16), shown);
        canvas.section(area, "Journal", &self.note(), self.is_searching());
    }

    fn styled(&self, index: usize, row: &Line) -> text::Line<'static> {
        let line = drawn(row);
        match &self.search {
            Some(search) if search.found == Some(index) => Row::new(line).selected_if(true).line,
            Some(search) if search.fits(row) => line.style(palette::TITLE.underlined()),
            _ => line,
        }
    }
}

pub fn drawn(line: &Line) -> text::Line<'static> {
    line.spans.iter().map(|span| Span::styled(span.text.to_string(), style(span.tone))).collect()
}

fn style(tone: Tone) -> Style {
    let weight = if tone.is_bold() { Modifier::BOLD } else { Modifier::empty() };
    Style::new().fg(tone.colour().map_or(Color::Reset, Color::Indexed)).add_modifier(weight)
}
