//! What an SSH client may type, with a terminal and with none, cut anywhere.
#![no_main]

use libfuzzer_sys::fuzz_target;
use liegeward_tui::remote::{KeyDecoder, LineDecoder};

fuzz_target!(|input: &[u8]| {
    let Some((&cut, bytes)) = input.split_first() else { return };
    let pieces = || bytes.chunks(usize::from(cut) + 1);

    let (mut whole, mut piecemeal) = (KeyDecoder::default(), KeyDecoder::default());
    assert_eq!(pieces().flat_map(|piece| piecemeal.decode(piece)).collect::<Vec<_>>(), whole.decode(bytes));
    // Whatever came before, Ctrl+Q gets through.
    assert_eq!(whole.decode(b"\x11").pop(), KeyDecoder::default().decode(b"\x11").pop());

    let (mut whole, mut piecemeal) = (LineDecoder::default(), LineDecoder::default());
    assert_eq!(pieces().flat_map(|piece| piecemeal.decode(piece)).collect::<Vec<_>>(), whole.decode(bytes));
    assert_eq!(piecemeal.end_of_input(), whole.end_of_input());
});
