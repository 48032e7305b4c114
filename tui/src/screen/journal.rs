//! All that has been told, with scrollback and search.

use std::collections::VecDeque;

use liegeward_core::text::{Line, Tone};
use ratatui::{
    layout::Rect,
    style::{Color, Modifier, Style},
    text::{self, Span},
};

use super::{
    canvas::{Canvas, Row, Spot, below},
    palette,
};

const MAX_LINES: usize = 5000;

#[derive(Default)]
pub struct Journal {
    /// Newest first.
    lines: VecDeque<Line>,
    /// How many rows lie below the last one shown.
    back: usize,
    search: Option<Search>,
    /// Where it was last drawn.
    area: Rect,
}

#[derive(Default)]
struct Search {
    /// In lower case.
    words: String,
    found: Option<usize>,
}

impl Journal {
    /// A reader who has scrolled back keeps their place.
    pub fn push(&mut self, line: Line) {
        if self.back > 0 {
            self.back += self.rows_of(&line).len();
        }
        if let Some(Search { found: Some(found), .. }) = &mut self.search {
            *found += 1;
        }
        self.lines.push_front(line);
        self.lines.truncate(MAX_LINES);
    }

    /// Oldest first.
    pub fn text(&self) -> impl Iterator<Item = String> {
        self.lines.iter().rev().map(Line::to_string)
    }

    fn rows_of(&self, line: &Line) -> Vec<Line> {
        line.wrapped(usize::from(self.area.width.max(4)))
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
        self.search = Some(Search { words: words.trim().to_lowercase(), found: None });
        self.back = 0;
        self.find_next(true);
    }

    fn matches(&self) -> Vec<usize> {
        let Some(Search { words, .. }) = self.search.as_ref().filter(|search| !search.words.is_empty()) else {
            return Vec::new();
        };
        (0..self.lines.len()).filter(|&index| self.lines[index].to_string().to_lowercase().contains(words)).collect()
    }

    pub fn find_next(&mut self, older: bool) {
        let (matches, from) = (self.matches(), self.search.as_ref().and_then(|search| search.found));
        let next = match older {
            true => matches.iter().find(|&&index| Some(index) > from),
            false => matches.iter().rfind(|&&index| Some(index) < from),
        };
        if let (Some(&found), Some(search)) = (next, &mut self.search) {
            search.found = Some(found);
            let newer_rows: usize = self.lines.range(..found).map(|line| self.rows_of(line).len()).sum();
            self.back = newer_rows.saturating_sub(usize::from(self.area.height / 2));
        }
    }

    fn note(&self) -> String {
        match &self.search {
            Some(Search { words, found }) if !words.is_empty() => {
                let matches = self.matches();
                let place = matches.iter().position(|&index| Some(index) == *found);
                place.map_or("no match".to_owned(), |place| format!("match {} of {}", place + 1, matches.len()))
            }
            _ if self.back > 0 => format!("{} more below", self.back),
            _ => String::new(),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        canvas.mark(area, Spot::Journal);
        self.area = below(area, 1);
        let height = usize::from(self.area.height);
        let rows = self.lines.iter().enumerate();
        let rows = rows.flat_map(|(index, line)| self.rows_of(line).into_iter().rev().map(move |row| (index, row)));
        let rows: Vec<_> = rows.take(self.back.saturating_add(height)).collect();
        self.back = rows.len().saturating_sub(height);
        let shown = rows[self.back..].iter().rev().map(|(index, row)| Row::new(self.styled(*index, row)));
        // The newest line is always just above the input line.
        canvas.rows(below(self.area, (height - shown.len()) as u16), shown);
        canvas.section(area, "Journal", &self.note(), self.is_searching());
    }

    fn styled(&self, index: usize, row: &Line) -> text::Line<'static> {
        let line: text::Line =
            row.spans.iter().map(|span| Span::styled(span.text.to_string(), style(span.tone))).collect();
        match &self.search {
            Some(search) if search.found == Some(index) => Row::new(line).selected_if(true).line,
            Some(Search { words, .. }) if !words.is_empty() && row.to_string().to_lowercase().contains(words) => {
                line.style(palette::TITLE.underlined())
            }
            _ => line,
        }
    }
}

fn style(tone: Tone) -> Style {
    let weight = if tone.is_bold() { Modifier::BOLD } else { Modifier::empty() };
    Style::new().fg(tone.colour().map_or(Color::Reset, Color::Indexed)).add_modifier(weight)
}
