//! One field of a dialog while it is being filled in.

use crossterm::event::{KeyCode, KeyEvent};
use liegeward_core::{
    protocol::{Field, FieldKind, Outcome, Value},
    text,
};
use ratatui::{
    style::{Style, Stylize},
    text::{Line, Span},
};
use tui_input::Input;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::WindowContent;
use crate::screen::{
    canvas::{Row, fitted},
    palette, report,
    spot::{Part, Spot},
};

/// Of the box that a number, a line or a text of many lines is typed into.
const BOX_WIDTHS: [usize; 3] = [14, 44, 72];
const LEAST_LINES: usize = 3;

pub struct FieldEditor {
    pub field: Field,
    state: State,
}

enum State {
    /// Of a choice, `at` is the one chosen. A lone tick is a list of one.
    Options { labels: Vec<String>, at: usize, ticked: Vec<usize> },
    /// What the field holds. Typing replaces it, as if it were selected.
    Line(String),
    /// While the field has the focus, the line `at` is in the console's input and not here.
    Lines { lines: Vec<String>, at: usize },
}

impl FieldEditor {
    pub fn new(field: Field) -> FieldEditor {
        let state = match &field.kind {
            FieldKind::Choice { options } | FieldKind::Ticks { options } => {
                State::Options { labels: options.clone(), at: 0, ticked: Vec::new() }
            }
            FieldKind::Tick { initial } => State::Options {
                labels: vec![field.label.clone()],
                at: 0,
                ticked: Vec::from_iter(initial.then_some(0)),
            },
            FieldKind::Number { initial, .. } => {
                State::Line(initial.map(|number| number.to_string()).unwrap_or_default())
            }
            FieldKind::Text { initial, many_lines: false, .. } => State::Line(initial.clone()),
            FieldKind::Text { initial, .. } => State::Lines {
                lines: initial.lines().chain([""]).map(String::from).collect(),
                at: initial.lines().count(),
            },
        };
        FieldEditor { field, state }
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.field.kind, FieldKind::Choice { .. })
    }

    pub fn has_options(&self) -> bool {
        matches!(self.state, State::Options { .. })
    }

    pub fn has_many_lines(&self) -> bool {
        matches!(self.state, State::Lines { .. })
    }

    pub fn value(&self) -> Outcome<Value> {
        match (&self.state, &self.field.kind) {
            (State::Options { at, .. }, FieldKind::Choice { .. }) => self.field.check(Value::Choice(*at)),
            (State::Options { ticked, .. }, FieldKind::Tick { .. }) => Ok(Value::Tick(!ticked.is_empty())),
            (State::Options { ticked, .. }, _) => self.field.check(Value::Ticks(ticked.clone())),
            (State::Line(line), FieldKind::Number { .. }) => text::read_value(&self.field, line),
            (State::Line(line), _) => self.field.check(Value::Text(line.clone())),
            (State::Lines { lines, .. }, _) => self.field.check(Value::Text(lines.join("\n"))),
        }
    }

    pub fn take_focus(&mut self, input: &mut Input) {
        *input = match &mut self.state {
            State::Lines { lines, at } => std::mem::take(&mut lines[*at]).into(),
            _ => Input::default(),
        };
    }

    /// Moves what has been typed into the field.
    pub fn absorb(&mut self, input: &mut Input) -> Outcome {
        let typed = input.value_and_reset();
        match &mut self.state {
            State::Lines { lines, at } => lines[*at] = typed,
            _ if typed.trim().is_empty() => {}
            State::Line(line) => *line = typed,
            State::Options { at, ticked, .. } => match text::read_value(&self.field, typed.trim())? {
                Value::Choice(chosen) => *at = chosen,
                Value::Ticks(chosen) => *ticked = chosen,
                other => *ticked = Vec::from_iter((other == Value::Tick(true)).then_some(0)),
            },
        }
        Ok(())
    }

    /// How much more a text of many lines may hold. A draft may be twice as long as its answer, to be cut down later.
    /// Past that the caret stays on its line, whose own limit then bounds the whole.
    fn room_left(&self, input: &Input) -> Option<usize> {
        let (State::Lines { lines, .. }, FieldKind::Text { max_chars, .. }) = (&self.state, &self.field.kind) else {
            return None;
        };
        let held: usize = lines.iter().map(|line| line.chars().count() + 1).sum();
        max_chars.saturating_mul(2).checked_sub(held + input.value().chars().count())
    }

    /// Enter in a text of many lines. Returns false for any other field, and at the lone `.` that ends the text.
    pub fn break_line(&mut self, input: &mut Input) -> bool {
        let has_room = self.room_left(input).is_some_and(|room| room > 0);
        let State::Lines { lines, at } = &mut self.state else { return false };
        if input.value().trim() == "." {
            input.reset();
            return false;
        }
        if !has_room {
            return true;
        }
        lines[*at] = input.value().chars().take(input.cursor()).collect();
        *input = Input::new(input.value().chars().skip(input.cursor()).collect()).with_cursor(0);
        *at += 1;
        lines.insert(*at, String::new());
        true
    }

    pub fn pick(&mut self, option: usize) {
        let State::Options { at, ticked, .. } = &mut self.state else { return };
        *at = option;
        match ticked.iter().position(|&other| other == option) {
            Some(index) => drop(ticked.remove(index)),
            None => ticked.push(option),
        }
    }

    /// Returns whether the key was used up.
    pub fn press(&mut self, key: KeyEvent, input: &mut Input) -> bool {
        let (column, length) = (input.cursor(), input.value().chars().count());
        let changes_line = matches!(key.code, KeyCode::Up | KeyCode::Down) && self.room_left(input).is_some();
        match (&mut self.state, key.code) {
            (State::Options { at, .. }, KeyCode::Up) if *at > 0 => *at -= 1,
            (State::Options { at, labels, .. }, KeyCode::Down) if *at + 1 < labels.len() => *at += 1,
            (&mut State::Options { at, .. }, KeyCode::Char(' ')) if length == 0 => self.pick(at),
            (State::Line(line), KeyCode::Left | KeyCode::Right | KeyCode::Home | KeyCode::End | KeyCode::Backspace) => {
                // Editing starts from what the field holds, and the key goes on to the input.
                let held = std::mem::take(line);
                if length == 0 {
                    *input = held.into();
                }
                return false;
            }
            (State::Lines { lines, at }, _) if changes_line => {
                let next = at.wrapping_add_signed(if key.code == KeyCode::Up { -1 } else { 1 });
                let Some(line) = lines.get_mut(next).map(std::mem::take) else { return false };
                lines[*at] = std::mem::replace(input, Input::new(line).with_cursor(column)).into();
                *at = next;
            }
            (State::Lines { lines, at }, KeyCode::Backspace) if column == 0 && *at > 0 => {
                lines.remove(*at);
                *at -= 1;
                let before = std::mem::take(&mut lines[*at]);
                *input = Input::new(format!("{before}{}", input.value())).with_cursor(before.chars().count());
            }
            (State::Lines { lines, at }, KeyCode::Delete) if column == length && *at + 1 < lines.len() => {
                *input = Input::new(format!("{}{}", input.value(), lines.remove(*at + 1))).with_cursor(column);
            }
            _ => return false,
        }
        true
    }

    /// Adds the field's rows to the sheet. `input` is given if it has the focus.
    pub fn lay_out(
        &self,
        sheet: &mut WindowContent,
        field: usize,
        is_alone: bool,
        max_width: usize,
        input: Option<&Input>,
    ) {
        let label = match self.field.kind {
            FieldKind::Tick { .. } => String::new(),
            FieldKind::Number { min, max, .. } => format!("{} ({min} to {max})", self.field.label),
            _ => self.field.label.clone(),
        };
        let here = |line: Line<'static>| Row::new(line).at(Spot::Part(Part::Field(field)));
        if !label.is_empty() {
            let style = if input.is_some() { palette::TITLE } else { Style::new().bold() };
            sheet.rows.extend(report::wrapped(&label, max_width.min(BOX_WIDTHS[2]), style).into_iter().map(here));
        }
        let is_number = matches!(self.field.kind, FieldKind::Number { .. });
        let width = BOX_WIDTHS[if self.has_many_lines() { 2 } else { usize::from(!is_number) }];
        let mut typing = TypingBox { sheet, field, width: width.min(max_width.saturating_sub(2)).max(2) };
        match (&self.state, input) {
            (State::Options { labels, at, ticked }, _) => {
                let mark = |option| match self.is_choice() {
                    true if is_alone => "",
                    true if option == *at => "(•) ",
                    true => "( ) ",
                    false if ticked.contains(&option) => "[x] ",
                    false => "[ ] ",
                };
                let digits = labels.len().to_string().len();
                for (option, label) in labels.iter().enumerate() {
                    let is_selected = input.is_some() && option == *at;
                    sheet.focus = if is_selected { Some(sheet.rows.len()) } else { sheet.focus };
                    let number = if labels.len() > 1 { format!("{:>digits$} ", option + 1) } else { String::new() };
                    let mut lead = format!("{number}{}", mark(option));
                    let room = max_width.saturating_sub(lead.width());
                    for mut line in report::wrapped(label, room, Style::new()) {
                        let indent = " ".repeat(lead.width());
                        line.spans.insert(0, std::mem::replace(&mut lead, indent).cyan());
                        sheet.rows.push(
                            Row::new(line).at(Spot::Part(Part::Option { field, option })).selected_if(is_selected),
                        );
                    }
                }
            }
            (State::Line(line), Some(input)) if input.value().is_empty() => {
                typing.add(line, palette::SELECTED, Some(line.chars().count()));
            }
            (State::Line(_), Some(input)) => typing.add(input.value(), Style::new(), Some(input.cursor())),
            (State::Line(line), None) => typing.add(line, Style::new(), None),
            (State::Lines { lines, at }, _) => {
                for index in 0..lines.len().max(LEAST_LINES) {
                    match input.filter(|_| index == *at) {
                        Some(input) => typing.add(input.value(), Style::new(), Some(input.cursor())),
                        None => typing.add(lines.get(index).map_or("", String::as_str), Style::new(), None),
                    }
                }
            }
        }
    }
}

struct TypingBox<'a> {
    sheet: &'a mut WindowContent,
    field: usize,
    width: usize,
}

impl TypingBox<'_> {
    /// One line, folded at the edge of the box, with the caret before the character numbered `caret`.
    fn add(&mut self, line: &str, style: Style, caret: Option<usize>) {
        let mut rows = vec![String::new()];
        let mut column = 0;
        for (index, letter) in line.chars().map(Some).chain([None]).enumerate() {
            let width = letter.map_or(usize::from(caret.is_some()), |letter| letter.width().unwrap_or(0));
            if column + width > self.width {
                rows.push(String::new());
                column = 0;
            }
            if Some(index) == caret {
                self.sheet.focus = Some(self.sheet.rows.len() + rows.len() - 1);
                self.sheet.caret = Some(column as u16 + 2);
            }
            if let Some(row) = rows.last_mut() {
                row.extend(letter);
            }
            column += width;
        }
        for row in rows {
            let padding = fitted("", self.width.saturating_sub(row.width()));
            let line = vec!["│ ".cyan(), Span::styled(row, style), padding.into()];
            self.sheet.rows.push(Row::new(line).at(Spot::Part(Part::Field(self.field))));
        }
    }
}
