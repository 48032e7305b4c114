//! Cuts a terminal's bytes into keys and mouse reports. `terminput` reads each one, and what is broken is left out.

use crossterm::event::{Event, KeyCode, KeyEvent};

const ESCAPE: u8 = 0x1B;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// A mouse report from the far corner of the largest window takes half of this.
const MAX_SEQUENCE_BYTES: usize = 32;

#[derive(Default)]
pub struct KeyDecoder {
    /// The start of an escape sequence or of a letter.
    unfinished: Vec<u8>,
    is_pasting: bool,
    follows_return: bool,
}

impl KeyDecoder {
    /// The bytes may be cut anywhere. A paste comes letter by letter, so that it needs no buffer.
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in bytes {
            if std::mem::replace(&mut self.follows_return, byte == b'\r') && byte == b'\n' {
                continue;
            }
            if self.is_cut_short_by(byte) {
                events.extend(self.give_up());
            }
            self.unfinished.push(if byte == b'\n' { b'\r' } else { byte });
            events.extend(self.finish());
        }
        events
    }

    /// Whether the last bytes were the Esc key or the start of a sequence, which only time can tell.
    pub fn is_in_a_sequence(&self) -> bool {
        self.unfinished.first() == Some(&ESCAPE)
    }

    /// For when the rest of a sequence is not coming.
    pub fn give_up(&mut self) -> Option<Event> {
        (std::mem::take(&mut self.unfinished) == [ESCAPE]).then(|| Event::Key(KeyCode::Esc.into()))
    }

    fn is_cut_short_by(&self, byte: u8) -> bool {
        if self.is_in_a_sequence() {
            return byte < b' ';
        }
        let continues_a_letter = (0x80..0xC0).contains(&byte);
        !continues_a_letter
    }

    fn finish(&mut self) -> Option<Event> {
        if self.unfinished == [ESCAPE] {
            return None;
        }
        let sequence = std::mem::take(&mut self.unfinished);
        if sequence == PASTE_START || sequence == PASTE_END {
            self.is_pasting = sequence == PASTE_START;
            return None;
        }
        if points_at_zero(&sequence) {
            return None;
        }
        let Some(event) = terminput::Event::parse_from(&sequence).ok()? else {
            if sequence.len() < MAX_SEQUENCE_BYTES && !has_ended(&sequence) {
                self.unfinished = sequence;
            }
            return None;
        };
        match terminput_crossterm::to_crossterm(event).ok()? {
            Event::Key(key) if self.is_pasting => Some(pasted(key, &sequence)),
            event @ (Event::Key(_) | Event::Mouse(_)) => Some(event),
            _ => None,
        }
    }
}

/// Whether a sequence with numbers has had its closing letter.
fn has_ended(sequence: &[u8]) -> bool {
    matches!(sequence, [ESCAPE, b'[', b'0'..=b'?', .., b'@'..=b'~'])
}

/// Columns and rows count from one, and `terminput` subtracts that unchecked.
fn points_at_zero(sequence: &[u8]) -> bool {
    let [ESCAPE, b'[', numbers @ .., b'M' | b'm'] = sequence else { return false };
    String::from_utf8_lossy(numbers).split(';').skip(1).any(|number| number.parse() == Ok(0u16))
}

/// Keys that are not text stay keys, so that a paste which never ends traps nobody.
fn pasted(key: KeyEvent, sequence: &[u8]) -> Event {
    match str::from_utf8(sequence) {
        Ok(text) if matches!(text, "\r" | "\t") || !text.contains(char::is_control) => Event::Paste(text.to_owned()),
        _ => Event::Key(key),
    }
}
