//! A game message: its English text, its arguments and, where the UO client has one, its cliloc number.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use crate::model::words;

/// Rules keep their messages as constants, next to the rule that says them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// Each `{}` takes the next argument.
    pub text: Cow<'static, str>,
    pub args: Vec<String>,
    /// Its arguments are `args`, in the same order.
    pub cliloc: Option<u32>,
}

/// Why something was not done. A refused action has changed nothing.
pub type Refusal = Message;
pub type Outcome<T = ()> = Result<T, Refusal>;

impl Message {
    pub const fn new(text: &'static str) -> Message {
        Message { text: Cow::Borrowed(text), args: Vec::new(), cliloc: None }
    }

    pub const fn cliloc(number: u32, text: &'static str) -> Message {
        Message { text: Cow::Borrowed(text), args: Vec::new(), cliloc: Some(number) }
    }

    /// Text to be shown as it is, such as a player's.
    pub fn plain(text: impl Into<String>) -> Message {
        Message { text: Cow::Owned(text.into()), args: Vec::new(), cliloc: None }
    }

    #[must_use]
    pub fn with(mut self, argument: impl fmt::Display) -> Message {
        self.args.push(argument.to_string());
        self
    }

    /// Refuses with this message unless the condition holds.
    pub fn unless(self, condition: bool) -> Outcome {
        if condition { Ok(()) } else { Err(self) }
    }

    /// Refuses with this message if the condition holds.
    pub fn when(self, condition: bool) -> Outcome {
        self.unless(!condition)
    }
}

impl fmt::Display for Message {
    /// An argument that opens the sentence gets a capital.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = &*self.text;
        for (index, argument) in self.args.iter().enumerate() {
            let Some((before, after)) = rest.split_once("{}") else { break };
            if index == 0 && before.is_empty() && !after.is_empty() {
                out.write_str(&words::capitalised(argument))?;
            } else {
                write!(out, "{before}{argument}")?;
            }
            rest = after;
        }
        out.write_str(rest)
    }
}

impl std::error::Error for Message {}

impl From<&'static str> for Message {
    fn from(text: &'static str) -> Message {
        Message::new(text)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message::plain(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_an_argument_stay_text() {
        assert_eq!(Message::new("{} greets {}.").with("the {}").with("Odo").to_string(), "The {} greets Odo.");
    }
}
