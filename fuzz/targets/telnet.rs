//! What a telnet client may send: text, editing keys and negotiation, cut anywhere.
#![no_main]

/// The codec is private to its crate, and does no I/O, so it is compiled in here.
#[path = "../../telnet/src"]
#[allow(dead_code, reason = "only the reading side is fuzzed")]
mod codec {
    pub mod charset;
    pub mod codes;
    pub mod decoder;
    pub mod encoder;
    pub mod terminal;
}

use codec::{
    terminal::{Heard, Terminal},
    *,
};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: &[u8]| {
    let Some((&cut, bytes)) = input.split_first() else { return };
    let heard = hear([bytes]);
    assert_eq!(hear(bytes.chunks(usize::from(cut) + 1)), heard);
    for thing in heard {
        if let Heard::Line(line) = thing {
            assert!(!line.contains(|letter: char| letter.is_ascii_control() && letter != '\t'), "{line:?}");
        }
    }
});

fn hear<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Heard> {
    let (mut terminal, mut heard) = (Terminal::open(), Vec::new());
    for piece in pieces {
        heard.extend(terminal.receive(piece));
        terminal.unsent().clear();
    }
    heard.extend(terminal.end_of_input());
    terminal.close();
    heard
}
