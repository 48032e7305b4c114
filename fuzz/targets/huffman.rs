//! Any bytes survive the Huffman code, and any bytes decode alike wherever they are cut.
#![no_main]

use libfuzzer_sys::fuzz_target;
use liegeward_uo::wire::huffman::{Decoder, encode};

fuzz_target!(|input: &[u8]| {
    let Some((&cut, bytes)) = input.split_first() else { return };
    let piece = usize::from(cut) + 1;
    let mut coded = Vec::new();
    encode(bytes, &mut coded);
    assert_eq!(decoded(coded.chunks(piece)), [bytes, &[]]);
    assert_eq!(decoded(bytes.chunks(piece)), decoded([bytes]));
});

/// The last packet is the unfinished one.
fn decoded<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Vec<u8>> {
    let (mut decoder, mut packets) = (Decoder::default(), vec![Vec::new()]);
    for mut piece in pieces {
        while decoder.decode(&mut piece, packets.last_mut().unwrap()) {
            packets.push(Vec::new());
        }
    }
    packets
}
