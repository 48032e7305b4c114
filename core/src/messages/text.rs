//! A message once it is worded, as frontends get it.

use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// Stands on both sides of a command while a message is worded. It is a control code, which no plain
/// argument keeps.
pub(super) const COMMAND_MARK: char = '\u{1}';

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    /// Of the message that it words. Logic goes by this, and never by the words.
    pub id: Option<SmolStr>,
    pub cliloc: Option<Cliloc>,
    words: String,
    /// The parts of `words` that name a command.
    commands: Vec<Range<usize>>,
}

/// The same words in a UO client's own tables, with the arguments that fill them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cliloc {
    pub number: u32,
    pub arguments: Vec<String>,
}

impl Text {
    /// Shown exactly as it is, as a player's words must be.
    pub fn plain(words: impl Into<String>) -> Text {
        Text { words: words.into(), ..Text::default() }
    }

    /// Words from a template or a script, in which backticks mark a command.
    pub fn with_hints(words: &str) -> Text {
        Text::from_marked(words, '`')
    }

    pub(super) fn from_marked(marked: &str, mark: char) -> Text {
        let mut text = Text::default();
        for (index, part) in marked.split(mark).enumerate() {
            let start = text.words.len();
            text.words.push_str(part);
            if index % 2 == 1 {
                text.commands.push(start..text.words.len());
            }
        }
        text
    }

    pub(super) fn marked(&self) -> String {
        let mut marked = String::new();
        for (part, is_command) in self.parts() {
            let part = part.replace(COMMAND_MARK, "");
            marked += &if is_command { format!("{COMMAND_MARK}{part}{COMMAND_MARK}") } else { part };
        }
        marked
    }

    pub fn with_cliloc(self, number: u32, arguments: Vec<String>) -> Text {
        Text { cliloc: Some(Cliloc { number, arguments }), ..self }
    }

    pub fn as_str(&self) -> &str {
        &self.words
    }

    pub fn has_hints(&self) -> bool {
        !self.commands.is_empty()
    }

    /// The words in order, each part with whether it is a command.
    pub fn parts(&self) -> Vec<(&str, bool)> {
        let mut parts = Vec::new();
        let mut done = 0;
        for command in &self.commands {
            parts.push((self.words.get(done..command.start).unwrap_or_default(), false));
            parts.push((self.words.get(command.clone()).unwrap_or_default(), true));
            done = command.end;
        }
        parts.push((self.words.get(done..).unwrap_or_default(), false));
        parts.retain(|(part, _)| !part.is_empty());
        parts
    }

    /// The words, with each command as a frontend spells it.
    pub fn spelled(&self, spell: impl Fn(&str) -> String) -> String {
        let spell_part = |(part, is_command): (&str, bool)| if is_command { spell(part) } else { part.to_owned() };
        self.parts().into_iter().map(spell_part).collect()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.words)
    }
}

impl From<String> for Text {
    fn from(words: String) -> Text {
        Text::plain(words)
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Text {
        Text::plain(words)
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Text {
        Text::plain(words)
    }
}
