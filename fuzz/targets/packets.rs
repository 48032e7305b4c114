//! What a UO client may send: its opening, plain or encrypted, and then packets in any dialect.
#![no_main]

use libfuzzer_sys::fuzz_target;
use liegeward_uo::wire::{Dialect, Era, FromClient, cipher::Cipher, opening};

fuzz_target!(|input: &[u8]| {
    let Some((&choice, stream)) = input.split_first() else { return };
    let (era, _) = Era::FIRST_VERSIONS[usize::from(choice) % Era::FIRST_VERSIONS.len()];
    let dialect = Dialect { era, enhanced: choice & 0x10 != 0 };
    match choice >> 6 {
        0 => open(stream, dialect),
        1 => open(&encrypted(stream), dialect),
        _ => read(stream, dialect),
    }
});

/// As an unpatched client would send it. No fuzzer would guess its way through a cipher.
fn encrypted(plain: &[u8]) -> Vec<u8> {
    let mut rest = plain;
    let mut cipher = match FromClient::decode(&mut rest, Dialect::default()) {
        Ok(Some(FromClient::Seed(packet))) => Cipher::login(packet.seed, packet.version),
        _ => {
            let Some((&seed, after)) = plain.split_first_chunk() else { return plain.into() };
            rest = after;
            Cipher::game(u32::from_be_bytes(seed)).0
        }
    };
    let mut stream = plain.to_vec();
    cipher.apply(&mut stream[plain.len() - rest.len()..]);
    stream
}

fn open(stream: &[u8], dialect: Dialect) {
    let Ok(Some(mut opening)) = opening::recognise(stream) else { return };
    let mut rest = stream[opening.length..].to_vec();
    opening.from_client.apply(&mut rest);
    read(&rest, opening.version.and_then(|version| version.dialect()).unwrap_or(dialect));
}

fn read(mut stream: &[u8], dialect: Dialect) {
    loop {
        let before = stream;
        let Ok(Some(packet)) = FromClient::decode(&mut stream, dialect) else { return };
        let mut all_but_a_byte = &before[..before.len() - stream.len() - 1];
        assert_eq!(FromClient::decode(&mut all_but_a_byte, dialect), Ok(None), "a cut packet must be waited for");
        let mut written = Vec::new();
        assert_eq!(packet.encode(dialect, &mut written).is_err(), written.is_empty());
    }
}
