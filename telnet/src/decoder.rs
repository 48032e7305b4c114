//! Bytes from a client into lines and telnet commands. It takes one byte at a time, so no cut in the input can matter.

use crate::{charset::Charset, codes::*};

/// In bytes.
pub const LONGEST_LINE: usize = 4096;
/// A line or a subnegotiation that goes on for this long is not meant to end.
const ENDLESS: usize = 64 * 1024;

const BACKSPACE: u8 = 0x08;
const KILL_LINE: u8 = 0x15;
const ESCAPE: u8 = 0x1B;
const DELETE: u8 = 0x7F;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    /// A line of more than [`LONGEST_LINE`] has ended. No part of it is kept.
    LongLine,
    Endless,
    AreYouThere,
    Negotiation {
        verb: u8,
        option: u8,
    },
    Subnegotiation {
        option: u8,
        data: Vec<u8>,
    },
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    subnegotiation: Vec<u8>,
    line: Vec<u8>,
    /// Bytes that the line had no room for.
    excess: usize,
    editing: Editing,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Text,
    Command,
    Option(u8),
    Subnegotiation,
    CommandInSubnegotiation,
}

#[derive(Clone, Copy, Default)]
enum Editing {
    #[default]
    Typing,
    /// A line has just ended with a CR, which an LF may complete.
    AfterReturn,
    /// Arrow keys and the like send escape sequences, which are left out.
    Escape,
    EscapeSequence,
}

impl Decoder {
    pub fn take(&mut self, byte: u8, charset: Charset) -> Option<Input> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Text, IAC) => self.state = State::Command,
            (State::Text, _) | (State::Command, IAC) => return self.edit(byte, charset),
            (State::Command, WILL | WONT | DO | DONT) => self.state = State::Option(byte),
            (State::Command, SB) => self.state = State::Subnegotiation,
            (State::Command, ERASE_CHARACTER) => return self.edit(DELETE, charset),
            (State::Command, ERASE_LINE | INTERRUPT) => return self.edit(KILL_LINE, charset),
            (State::Command, ARE_YOU_THERE) => return Some(Input::AreYouThere),
            (State::Command, _) => {}
            (State::Option(verb), option) => return Some(Input::Negotiation { verb, option }),
            (State::Subnegotiation, IAC) => self.state = State::CommandInSubnegotiation,
            (State::CommandInSubnegotiation, SE) => {
                let whole = std::mem::take(&mut self.subnegotiation);
                return whole
                    .split_first()
                    .map(|(&option, data)| Input::Subnegotiation { option, data: data.to_vec() });
            }
            // No subnegotiation holds another command or the end of a typed line. Its own end is missing, and waiting
            // for that would swallow all that the player types.
            (State::CommandInSubnegotiation, SB | WILL | WONT | DO | DONT) => {
                (self.state, self.subnegotiation) = (State::Command, Vec::new());
                return self.take(byte, charset);
            }
            (State::Subnegotiation, b'\n') if self.subnegotiation.ends_with(b"\r") => self.subnegotiation = Vec::new(),
            (state @ (State::Subnegotiation | State::CommandInSubnegotiation), _) => {
                self.state = State::Subnegotiation;
                if self.subnegotiation.len() >= ENDLESS {
                    return Some(Input::Endless);
                }
                // Some clients do not double the 255 in the size of a window.
                if matches!(state, State::CommandInSubnegotiation) && byte != IAC {
                    self.subnegotiation.push(IAC);
                }
                self.subnegotiation.push(byte);
            }
        }
        None
    }

    /// The last line, if the input ended without a line break.
    pub fn finish(&mut self, charset: Charset) -> Option<Input> {
        (!self.line.is_empty()).then(|| self.end_line(charset))
    }

    fn edit(&mut self, byte: u8, charset: Charset) -> Option<Input> {
        match (std::mem::take(&mut self.editing), byte) {
            (Editing::AfterReturn, b'\n') => {}
            (Editing::AfterReturn, 0) => self.editing = Editing::AfterReturn,
            (_, b'\n') => return Some(self.end_line(charset)),
            (_, b'\r') => {
                self.editing = Editing::AfterReturn;
                return Some(self.end_line(charset));
            }
            (_, ESCAPE) => self.editing = Editing::Escape,
            (Editing::Escape, b'[' | b'O') | (Editing::EscapeSequence, b' '..=b'?') => {
                self.editing = Editing::EscapeSequence;
            }
            (Editing::EscapeSequence, b'@'..=b'~') => {}
            (_, BACKSPACE | DELETE) => {
                let is_continuation = |byte: u8| charset == Charset::Utf8 && byte & 0xC0 == 0x80;
                while self.line.pop().is_some_and(is_continuation) {}
            }
            (_, KILL_LINE) => (self.line, self.excess) = (Vec::new(), 0),
            (_, ..b' ') if byte != b'\t' => {}
            _ if self.line.len() < LONGEST_LINE => self.line.push(byte),
            _ => self.excess += 1,
        }
        (self.excess >= ENDLESS).then_some(Input::Endless)
    }

    fn end_line(&mut self, charset: Charset) -> Input {
        let line = std::mem::take(&mut self.line);
        if std::mem::take(&mut self.excess) > 0 { Input::LongLine } else { Input::Line(charset.decode(&line)) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn decode(bytes: &[u8]) -> Vec<Input> {
        let mut decoder = Decoder::default();
        bytes.iter().filter_map(|&byte| decoder.take(byte, Charset::Utf8)).collect()
    }

    fn lines<const N: usize>(lines: [&str; N]) -> [Input; N] {
        lines.map(|line| Input::Line(line.to_owned()))
    }

    #[test]
    fn every_kind_of_line_ending_ends_one_line() {
        assert_eq!(decode(b"a\r\nb\nc\r\0d\r\r\ne\r\0\n"), lines(["a", "b", "c", "d", "", "e"]));
    }

    #[test]
    fn backspace_and_delete_take_back_whole_letters() {
        assert_eq!(decode("\x08Marx\x7fé\x08a\nwrong\x15right\n".as_bytes()), lines(["Mara", "right"]));
        assert_eq!(decode(&[b'a', b'b', IAC, ERASE_CHARACTER, b'\n']), lines(["a"]));
    }

    #[test]
    fn arrow_keys_and_control_codes_leave_no_trace() {
        assert_eq!(decode(b"lo\x1b[A\x1bOB\x1b[1;5C\x07ok\n"), lines(["look"]));
    }

    #[test]
    fn a_long_line_is_dropped_whole_and_the_next_is_read() {
        let input = ["x".repeat(LONGEST_LINE + 1).as_bytes(), b"\nlook\n"].concat();
        assert_eq!(decode(&input), [Input::LongLine, Input::Line("look".to_owned())]);
    }

    #[test]
    fn an_endless_line_or_subnegotiation_is_noticed() {
        for opening in [&[][..], &[IAC, SB]] {
            assert!(decode(&[opening, &[b'x'; ENDLESS + LONGEST_LINE]].concat()).contains(&Input::Endless));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_subnegotiation_anywhere_in_a_line_leaves_the_line_as_it_was(
            line in "[a-zé馬 ]{0,20}", data in prop::collection::vec(any::<u8>(), 0..20), at in any::<prop::sample::Index>(),
        ) {
            prop_assume!(!data.windows(2).any(|pair| pair == b"\r\n"));
            let text = format!("{line}\r\n").into_bytes();
            let (before, after) = text.split_at(at.index(text.len()));
            let escaped: Vec<u8> = data.iter().flat_map(|&byte| vec![byte; if byte == IAC { 2 } else { 1 }]).collect();
            let inputs = decode(&[before, &[IAC, SB, TTYPE], &escaped, &[IAC, SE], after].concat());
            let subnegotiation = Input::Subnegotiation { option: TTYPE, data };
            prop_assert!(inputs.len() == 2 && inputs.contains(&Input::Line(line)) && inputs.contains(&subnegotiation));
        }
    }
}
