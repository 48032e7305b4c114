//! A client's end of one connection: packets to bytes and back, through the ciphers and the Huffman code.

use super::{Fault, Profile};
use crate::wire::cipher::Cipher;
use crate::wire::{Dialect, FromClient, FromServer, Seed, WireError, huffman};

#[derive(Default)]
pub struct Codec {
    /// Bytes to be written to the server.
    pub outgoing: Vec<u8>,
    dialect: Dialect,
    to_server: Cipher,
    from_server: Cipher,
    huffman: Option<huffman::Decoder>,
    plain: Vec<u8>,
}

impl Codec {
    /// The first connection, with its seed already in `outgoing`.
    pub fn login(profile: Profile, seed: u32) -> Result<Codec, WireError> {
        let mut codec = Codec { dialect: profile.version.dialect().unwrap_or_default(), ..Codec::default() };
        codec.send(Seed { seed, version: profile.version })?;
        if profile.encrypted {
            codec.to_server = Cipher::login(seed, profile.version);
        }
        Ok(codec)
    }

    /// The connection after the relay, with its key already in `outgoing`.
    pub fn game(profile: Profile, key: u32) -> Codec {
        let (to_server, from_server) = if profile.encrypted { Cipher::game(key) } else { Default::default() };
        Codec {
            outgoing: key.to_be_bytes().into(),
            dialect: profile.version.dialect().unwrap_or_default(),
            to_server,
            from_server,
            huffman: Some(huffman::Decoder::default()),
            plain: Vec::new(),
        }
    }

    /// Turns the first connection into the game's, as an official client may.
    pub fn stay(&mut self, key: u32) {
        (self.to_server, self.from_server) = self.to_server.relayed(key);
        self.huffman = Some(huffman::Decoder::default());
    }

    pub fn send(&mut self, packet: impl Into<FromClient>) -> Result<(), WireError> {
        let start = self.outgoing.len();
        packet.into().encode(self.dialect, &mut self.outgoing)?;
        self.to_server.apply(&mut self.outgoing[start..]);
        Ok(())
    }

    /// Adds to `packets` those that `bytes` completes.
    pub fn receive(&mut self, bytes: &mut [u8], packets: &mut Vec<FromServer>) -> Result<(), Fault> {
        self.from_server.apply(bytes);
        let mut input = &*bytes;
        let Some(decoder) = &mut self.huffman else {
            self.plain.extend_from_slice(input);
            let mut rest = &self.plain[..];
            while let Some(packet) = FromServer::decode(&mut rest, self.dialect)? {
                packets.push(packet);
            }
            self.plain = rest.into();
            return Ok(());
        };
        while decoder.decode(&mut input, &mut self.plain) {
            let mut rest = &self.plain[..];
            match FromServer::decode(&mut rest, self.dialect)? {
                Some(packet) if rest.is_empty() => packets.push(packet),
                _ => {
                    return Err(Fault::Unsound(format!("a Huffman block that is not one packet: {:02X?}", self.plain)));
                }
            }
            self.plain.clear();
        }
        Ok(())
    }
}
