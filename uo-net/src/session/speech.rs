//! A line that the player typed: words to be spoken, or a command.

use liegeward_core::protocol::{Command, SpeechKind};

use super::Request;
use crate::wire::{Say, modes};

liegeward_core::messages! {
    pub HINT("uo-how-to-type-commands") = "Say `help` for the commands that you can type, such as `pets` and `go bank`.";
}

/// A client lets its player pick no hue past this.
const LAST_HUE: u16 = 1001;

/// A client finds keywords in a command as in any line, so the prefix is tested first.
pub fn request(Say { mode, hue, keywords, text }: Say) -> Request {
    let line = text.trim_start();
    if line.starts_with('#') {
        return Request::Do(Command::Typed(line.into()));
    }
    if let Some(typed) = line.strip_prefix(['[', '.']).filter(|rest| rest.starts_with(char::is_alphabetic)) {
        let (verb, rest) = typed.split_once(' ').unwrap_or((typed, ""));
        return match &*verb.to_lowercase() {
            "help" | "commands" => Request::Help(rest.into()),
            "halt" => Request::Do(Command::Halt),
            _ => Request::Do(Command::Typed(typed.into())),
        };
    }
    let (manner, text) = match mode {
        modes::GUILD => return Request::Do(Command::Typed(format!("guild say {line}"))),
        modes::ALLIANCE => return Request::Do(Command::Typed(format!("alliance {line}"))),
        modes::EMOTE => (SpeechKind::Emote, line.trim_matches('*')),
        modes::WHISPER => (SpeechKind::Whisper, line),
        modes::YELL => (SpeechKind::Yell, line),
        _ => (SpeechKind::Say, line),
    };
    Request::Do(Command::Say { text: text.into(), manner, hue: if hue <= LAST_HUE { hue } else { 0 }, keywords })
}
