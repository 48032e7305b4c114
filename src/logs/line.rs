//! One entry of the log, as text that is safe to write anywhere.

use std::fmt;

use tracing::{
    Event, Level,
    field::{Field, Visit},
};

/// The target that staff commands are logged under.
const AUDIT: &str = "audit";
/// Room for the longest line that can be typed.
const MAX_BYTES: usize = 8192;

#[derive(Clone)]
pub(super) struct Line {
    pub level: Level,
    pub text: String,
    pub is_audit: bool,
    /// Whether it tells of a staff command that was not allowed.
    pub is_refusal: bool,
}

impl Line {
    pub fn new(level: Level) -> Line {
        Line { level, text: String::new(), is_audit: false, is_refusal: false }
    }

    pub fn of(event: &Event) -> Line {
        let metadata = event.metadata();
        let mut line = Line { is_audit: metadata.target() == AUDIT, ..Line::new(*metadata.level()) };
        event.record(&mut line);
        line
    }

    /// No control character gets through, and further lines are indented, so that nobody's text can pass for an entry.
    pub fn push(&mut self, text: &str) {
        for letter in text.chars() {
            if self.text.len() >= MAX_BYTES {
                self.text.push('…');
                return;
            }
            match letter {
                '\n' => self.text.push_str("\n    "),
                _ if letter.is_control() => self.text.extend(letter.escape_default()),
                _ => self.text.push(letter),
            }
        }
    }
}

impl Visit for Line {
    fn record_bool(&mut self, field: &Field, value: bool) {
        self.is_refusal |= field.name() == "allowed" && !value;
        self.record_debug(field, &value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        if !self.text.is_empty() {
            self.push(" ");
        }
        match field.name() {
            "message" => self.push(&format!("{value:?}")),
            name => self.push(&format!("{name}={value:?}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_text_cannot_forge_a_line_or_reach_the_terminal() {
        let mut line = Line::new(Level::INFO);
        line.push("hi\n2027-01-01 ERROR\r\u{1b}[2J");
        assert_eq!(line.text, "hi\n    2027-01-01 ERROR\\r\\u{1b}[2J");
    }

    #[test]
    fn a_long_line_is_cut() {
        let mut line = Line::new(Level::INFO);
        line.push(&"x".repeat(1 << 20));
        assert_eq!(line.text, "x".repeat(MAX_BYTES) + "…");
    }
}
