//! The stream ciphers of an unpatched client. They hide nothing from anyone who knows the protocol; they are here only
//! so that such a client can connect.

use md5::{Digest, Md5};
use twofish::Twofish;
use twofish::cipher::{BlockEncrypt, KeyInit};

use super::Version;

/// One direction of a connection. Each is an XOR, so applying it both encrypts and decrypts.
#[derive(Clone, Default)]
pub enum Cipher {
    #[default]
    Plain,
    Login {
        register: [u32; 2],
        keys: [u32; 2],
    },
    FromClient(Box<TwofishPad>),
    /// Both of these for so many more bytes, and then the second alone.
    Doubled(Box<[Cipher; 2]>, u8),
    FromServer {
        pad: [u8; 16],
        used: u8,
    },
}

#[derive(Clone)]
pub struct TwofishPad {
    twofish: Twofish,
    pad: [u8; 256],
    used: u8,
}

impl TwofishPad {
    fn renew(&mut self) {
        self.pad.chunks_exact_mut(16).for_each(|block| self.twofish.encrypt_block(block.into()));
    }
}

impl Cipher {
    /// What the client sends on the login connection. The server answers in plain.
    pub fn login(seed: u32, Version([major, minor, revision, _]): Version) -> Cipher {
        let [a, b, c] = [major, minor, revision].map(|part| part & 0xFF);
        let first = (((a << 9 | b) << 10 | c) ^ (c * c) << 5) << 4;
        let second = ((a << 9 | c) << 10 | b) << 3 ^ (c * c * 0xC00);
        let keys = [
            first ^ (b * b) ^ b.wrapping_mul(0xB00_0000) ^ (c * 0x38_0000) ^ 0x2C13_A5FD,
            second ^ (b * b) ^ b.wrapping_mul(0x680_0000) ^ (c * 0x1C_0000) ^ 0xA31D_527F,
        ];
        let low = (!seed ^ 0x1357) << 16 | (seed ^ 0xAAAA) & 0xFFFF;
        let high = (seed ^ 0x4321_0000) >> 16 | (!seed ^ 0xABCD_0000) & 0xFFFF_0000;
        Cipher::Login { register: [low, high], keys }
    }

    /// The game connection's ciphers: from the client, and from the server.
    pub fn game(seed: u32) -> (Cipher, Cipher) {
        let key = seed.to_be_bytes().repeat(4);
        let twofish = Twofish::new_from_slice(&key).expect("sixteen bytes are a Twofish key");
        let mut stream = TwofishPad { twofish, pad: std::array::from_fn(|index| index as u8), used: 0 };
        stream.renew();
        let from_server = Cipher::FromServer { pad: Md5::digest(stream.pad).into(), used: 0 };
        (Cipher::FromClient(Box::new(stream)), from_server)
    }

    /// The game's ciphers for a client that stays on this login connection after the relay, as SphereServer has them.
    pub fn relayed(&self, key: u32) -> (Cipher, Cipher) {
        const GAME_LOGIN_BYTES: u8 = 65;
        let Cipher::Login { keys, .. } = self else { return Default::default() };
        let (from_client, from_server) = Cipher::game(key ^ (keys[0] ^ keys[1]).swap_bytes());
        (Cipher::Doubled(Box::new([self.clone(), from_client]), GAME_LOGIN_BYTES), from_server)
    }

    pub fn is_plain(&self) -> bool {
        matches!(self, Cipher::Plain)
    }

    #[inline]
    pub fn apply(&mut self, bytes: &mut [u8]) {
        if !self.is_plain() {
            bytes.iter_mut().for_each(|byte| *byte ^= self.next_byte());
        }
    }

    fn next_byte(&mut self) -> u8 {
        match self {
            Cipher::Plain => 0,
            Cipher::Login { register, keys } => {
                let [low, high] = *register;
                let shifted = |word: u32, carry: u32, key: u32| (word >> 1 | carry << 31) ^ key;
                *register = [shifted(low, high, keys[1]), shifted(shifted(high, low, keys[0]), low, keys[0])];
                low as u8
            }
            Cipher::FromClient(stream) => {
                let byte = stream.pad[usize::from(stream.used)];
                stream.used = stream.used.wrapping_add(1);
                if stream.used == 0 {
                    stream.renew();
                }
                byte
            }
            Cipher::Doubled(both, 0) => both[1].next_byte(),
            Cipher::Doubled(both, left) => {
                *left -= 1;
                both[0].next_byte() ^ both[1].next_byte()
            }
            Cipher::FromServer { pad, used } => {
                let byte = pad[usize::from(*used)];
                *used = (*used + 1) % 16;
                byte
            }
        }
    }
}

/// The expected bytes are what ClassicUO's ciphers give, far enough in to pass the renewal of the Twofish pad.
#[test]
fn each_key_stream_is_the_one_that_clients_use() {
    let from_byte_256 = |mut cipher: Cipher| {
        let mut stream = [0; 264];
        cipher.apply(&mut stream);
        u64::from_be_bytes(*stream.last_chunk().unwrap())
    };
    let (from_client, from_server) = Cipher::game(0x1234_5678);
    assert_eq!(from_byte_256(Cipher::login(0x1234_5678, Version([7, 0, 102, 3]))), 0x9137_E40D_F903_7E40);
    assert_eq!(from_byte_256(from_client), 0x9226_58E6_42E5_10FB);
    assert_eq!(from_byte_256(from_server), 0x887B_CDA3_EEEF_E54F);
}

/// The expected keys are those that SphereServer lists for the Enhanced Client 4.0.2, 4.0.74 and 4.0.114.
#[test]
fn the_enhanced_clients_keys_follow_from_the_version_that_it_reports() {
    for (revision, listed) in
        [(2, [0x0DE3_ADDD, 0xB3E5_227F]), (74, [0x1D89_695D, 0xBACC_A27F]), (114, [0x1506_2ADD, 0xBDCA_227F])]
    {
        assert!(
            matches!(Cipher::login(1, Version([67, 0, revision, 0])), Cipher::Login { keys, .. } if keys == listed)
        );
    }
}
