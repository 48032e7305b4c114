//! A key and what it does, as the bottom row shows it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::{style::Stylize, text::Span};

use super::{canvas::Row, palette, spot::Spot};

pub struct Hint {
    keys: String,
    does: &'static str,
    /// What a click on the hint presses.
    key: Option<KeyEvent>,
}

impl Hint {
    pub fn new(keys: &str, does: &'static str) -> Hint {
        Hint { keys: keys.to_owned(), does, key: None }
    }

    pub fn key(code: KeyCode, does: &'static str) -> Hint {
        Hint { keys: code.to_string(), does, key: Some(code.into()) }
    }

    pub fn control(letter: char, does: &'static str) -> Hint {
        let key = Some(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL));
        Hint { keys: format!("^{}", letter.to_ascii_uppercase()), does, key }
    }

    pub fn into_row(self) -> Row {
        let line = vec![Span::styled(self.keys, palette::KEY), format!(" {}", self.does).dim()];
        Row { line: line.into(), spot: self.key.map(Spot::Key) }
    }
}
