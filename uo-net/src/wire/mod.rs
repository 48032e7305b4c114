//! The protocol as bytes, in both directions. Nothing here touches a socket or the world.

#[macro_use]
mod layout;

pub mod cipher;
mod dialect;
mod framing;
pub mod huffman;
pub mod opening;
mod packets;

pub use dialect::{Dialect, Era, Version};
pub use packets::*;

/// Why bytes and a packet could not be turned into one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WireError {
    #[error("unknown packet {0:#04X}")]
    Unknown(u8),
    #[error("packet {id:#04X} has the impossible length {length}")]
    Length { id: u8, length: usize },
    #[error("packet {0:#04X} is malformed")]
    Malformed(u8),
    #[error("the first bytes are not a UO login")]
    NotALogin,
    #[error("client {0} is older than 7.0.0")]
    TooOld(Version),
    #[error("the login of client {0} is neither plain nor encrypted with that version's keys")]
    UnknownCipher(Version),
    #[error("the client asks for the key exchange of Kingdom Reborn, which is not supported")]
    KingdomReborn,
}
