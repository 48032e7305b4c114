//! The keys that do what a command does. They are shown wherever the game names that command.

use liegeward_core::text::{Line, Tone};

fn key_for(command: &str) -> Option<&'static str> {
    match command {
        "halt" | "cancel" => Some("Esc"),
        "war" | "peace" => Some("F4"),
        "quit" => Some("Ctrl+Q"),
        _ => None,
    }
}

/// `'halt' stops you` becomes `'halt' (Esc) stops you`.
pub fn with_keys(line: Line) -> Line {
    let mut shown = Line { spans: Vec::new(), hang: line.hang };
    for span in line.spans {
        let key = if span.tone == Tone::Command { key_for(span.text.trim_matches('\'')) } else { None };
        shown.spans.push(span);
        if let Some(key) = key {
            shown.push(Tone::Faint, format_args!(" ({key})"));
        }
    }
    shown
}
