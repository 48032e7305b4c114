//! What a telnet client may send: text, editing keys and negotiation, cut anywhere.
#![no_main]

use libfuzzer_sys::fuzz_target;
use liegeward_telnet::{Heard, Terminal};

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
    }
    heard.extend(terminal.end_of_input());
    terminal.write("Hail, Zoë ÿ.\n");
    terminal.mark_prompt();
    terminal.close();
    heard
}
