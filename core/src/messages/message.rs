//! What a rule says, before it is worded.

use std::fmt;

use smol_str::{SmolStr, ToSmolStr};

use super::{Catalog, Text, text::COMMAND_MARK};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Body);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Body {
    Defined { id: SmolStr, arguments: Vec<(SmolStr, SmolStr)> },
    Worded(Box<Text>),
}

impl Message {
    /// For the `messages!` macro, which also gives the id its English.
    pub const fn from_id(id: &'static str) -> Message {
        Message(Body::Defined { id: SmolStr::new_static(id), arguments: Vec::new() })
    }

    /// For an id that a script or a template names.
    pub fn named(id: &str) -> Message {
        Message(Body::Defined { id: id.into(), arguments: Vec::new() })
    }

    /// Text to be shown exactly as it is, such as a player's.
    pub fn plain(words: impl Into<String>) -> Message {
        Text::plain(words).into()
    }

    /// Words from a template or a script, in which backticks mark a command.
    pub fn with_hints(words: &str) -> Message {
        Text::with_hints(words).into()
    }

    /// A whole number also chooses among plurals.
    #[must_use]
    pub fn with(self, name: &str, value: impl fmt::Display) -> Message {
        let value = value.to_smolstr();
        if value.contains(COMMAND_MARK) {
            return self.with_marked(name, value.replace(COMMAND_MARK, "").into());
        }
        self.with_marked(name, value)
    }

    /// As `with`, but the commands that the text names stay commands.
    #[must_use]
    pub fn quoting(self, name: &str, text: &Text) -> Message {
        self.with_marked(name, text.marked().into())
    }

    fn with_marked(mut self, name: &str, value: SmolStr) -> Message {
        if let Body::Defined { arguments, .. } = &mut self.0 {
            arguments.push((name.into(), value));
        }
        self
    }

    /// The value that it was given under that name, if it is not worded yet.
    pub fn argument(&self, name: &str) -> Option<&str> {
        let Body::Defined { arguments, .. } = &self.0 else { return None };
        arguments.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn id(&self) -> Option<&str> {
        match &self.0 {
            Body::Defined { id, .. } => Some(id),
            Body::Worded(text) => text.id.as_deref(),
        }
    }

    /// In the words of the catalog that is in force.
    pub fn text(&self) -> Text {
        match &self.0 {
            Body::Defined { id, arguments } => Catalog::with_current(|catalog| catalog.word(id, arguments)),
            Body::Worded(text) => Text::clone(text),
        }
    }
}

impl Text {
    /// Whether this words that message, with whatever arguments and in whatever language.
    pub fn is(&self, message: &Message) -> bool {
        self.id.is_some() && self.id.as_deref() == message.id()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(out)
    }
}

impl std::error::Error for Message {}

impl From<Message> for Text {
    fn from(message: Message) -> Text {
        match message.0 {
            Body::Worded(text) => *text,
            Body::Defined { .. } => message.text(),
        }
    }
}

impl From<Message> for String {
    fn from(message: Message) -> String {
        message.to_string()
    }
}

impl From<Text> for Message {
    fn from(text: Text) -> Message {
        Message(Body::Worded(Box::new(text)))
    }
}

impl From<String> for Message {
    fn from(words: String) -> Message {
        Message::plain(words)
    }
}
