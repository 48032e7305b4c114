//! The first bytes of a connection: a seed, then a login packet that shows whether the rest is encrypted.

use super::cipher::Cipher;
use super::{Dialect, FromClient, Version, WireError};

pub struct Opening {
    /// How many bytes the seed took. They are never encrypted.
    pub length: usize,
    /// A bare seed carries none.
    pub version: Option<Version>,
    pub from_client: Cipher,
    pub from_server: Cipher,
}

/// The first byte of a seed packet, and so of no bare seed that we hand out.
pub const SEED_ID: u8 = 0xEF;
/// What a client may send in plain between its seed and its login.
const ASIDES: [u8; 10] = [0x01, 0x73, 0xA4, 0xBB, 0xBD, 0xBE, 0xD9, 0xE1, 0xF1, 0xF4];

/// `None` until enough has arrived to tell.
pub fn recognise(input: &[u8]) -> Result<Option<Opening>, WireError> {
    let mut rest = input;
    let (seed, version) = match *input {
        [SEED_ID, ..] => match FromClient::decode(&mut rest, Dialect::default())? {
            Some(FromClient::Seed(packet)) => (packet.seed, Some(packet.version)),
            _ => return Ok(None),
        },
        [0xFF, 0xFF, 0xFF, 0xFF, ..] => return Err(WireError::KingdomReborn),
        [a, b, c, d, ..] => {
            rest = &input[4..];
            (u32::from_be_bytes([a, b, c, d]), None)
        }
        _ => return Ok(None),
    };

    let [a, b, c, d] = seed.to_be_bytes();
    let game_login: &[(usize, u8)] = &[(0, 0x91), (1, a), (2, b), (3, c), (4, d)];
    let account_login: &[(usize, u8)] = &[(0, 0x80), (30, 0), (60, 0)];
    let plain = || (Cipher::Plain, Cipher::Plain);
    let encrypted = match version {
        Some(version) => (account_login, (Cipher::login(seed, version), Cipher::Plain)),
        None => (game_login, Cipher::game(seed)),
    };
    let guesses = [(game_login, plain()), (account_login, plain()), encrypted];
    // These let through a name that fills its field, a key that is not the seed, and the asides.
    let first_bytes: Vec<(usize, u8)> = [0x80, 0x91].into_iter().chain(ASIDES).map(|id| (0, id)).collect();
    let guesses = guesses.into_iter().chain(first_bytes.chunks(1).map(|mark| (mark, plain())));

    for (marks, (from_client, from_server)) in guesses {
        let mut head = rest[..rest.len().min(61)].to_vec();
        from_client.clone().apply(&mut head);
        if marks.iter().all(|&(at, mark)| head.get(at).is_none_or(|&byte| byte == mark)) {
            let opening = Opening { length: input.len() - rest.len(), version, from_client, from_server };
            return Ok(marks.iter().all(|&(at, _)| at < head.len()).then_some(opening));
        }
    }
    Err(version.map_or(WireError::NotALogin, WireError::UnknownCipher))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;
    use crate::wire::{AccountLogin, GameLogin, Seed};

    fn bytes(packet: impl Into<FromClient>) -> Vec<u8> {
        let mut out = Vec::new();
        packet.into().encode(Dialect::default(), &mut out).unwrap();
        out
    }

    /// However the stream is cut, the verdict is "wait" and then the right cipher.
    fn is_recognised(seed: Vec<u8>, login: Vec<u8>, mut cipher: Cipher) {
        let mut stream = [&seed[..], &login].concat();
        cipher.apply(&mut stream[seed.len()..]);
        for cut in 0..=stream.len() {
            let Some(mut opening) = recognise(&stream[..cut]).unwrap() else {
                assert!(cut < stream.len());
                continue;
            };
            let mut rest = stream[opening.length..].to_vec();
            opening.from_client.apply(&mut rest);
            assert_eq!(rest, login);
        }
    }

    proptest! {
        #![proptest_config(seeded(12))]
        #[test]
        fn a_login_is_recognised_plain_or_encrypted(seed: u32, revision in 0..120u32, enhanced: bool) {
            let version = Version([if enhanced { 67 } else { 7 }, 0, revision, 0]);
            let login = AccountLogin { account: "mara".into(), password: "secret".into() };
            for cipher in [Cipher::Plain, Cipher::login(seed, version)] {
                is_recognised(bytes(Seed { seed, version }), bytes(login.clone()), cipher);
            }
        }

        #[test]
        fn a_game_login_is_recognised_plain_or_encrypted(key in 1..0xEF00_0000u32) {
            let login = GameLogin { key, account: "mara".into(), password: "secret".into() };
            for cipher in [Cipher::Plain, Cipher::game(key).0] {
                is_recognised(key.to_be_bytes().into(), bytes(login.clone()), cipher);
            }
        }
    }

    #[test]
    fn a_cipher_that_we_lack_is_refused_at_once_by_name() {
        assert_eq!(recognise(&[0xFF; 4]).err(), Some(WireError::KingdomReborn));
        let (seed, version) = (7, Version([67, 0, 102, 0]));

        let refusal = recognise(&[bytes(Seed { seed, version }), vec![0x55; 62]].concat()).err().unwrap();
        assert!(refusal.to_string().contains("client 67.0.102.0 is neither plain nor encrypted"));
    }

    #[test]
    fn another_protocol_is_refused_at_its_fifth_byte() {
        assert_eq!(recognise(b"GET /").err(), Some(WireError::NotALogin));
    }
}
