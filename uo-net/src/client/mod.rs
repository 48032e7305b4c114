//! A strict client, for tests and load generators. It keeps what ClassicUO keeps, and fails on whatever ClassicUO
//! would drop or crash on. [`Codec`] and [`Screen`] do no I/O; [`Client`] joins them to a blocking socket.

mod codec;
mod gump;
mod map;
mod screen;
mod socket;
#[cfg(test)]
mod tests;
mod things;
mod windows;

pub use codec::Codec;
pub use gump::{GumpAnswer, ShownGump};
pub use map::LiveMap;
pub use screen::{Line, Screen};
pub use socket::Client;
pub use things::{Item, Mobile, Place};
pub use windows::{TradeWindow, Ware};

use crate::wire::{Version, WireError};

/// Which client to pass for.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub version: Version,
    pub encrypted: bool,
    /// Whether it answers UltimaLive, as ClassicUO does. Other clients ignore it.
    pub ultima_live: bool,
}

impl Default for Profile {
    fn default() -> Profile {
        Profile { version: Version([7, 0, 102, 3]), encrypted: false, ultima_live: true }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the server closed the connection")]
    Closed,
    #[error("the login was refused with code {0}")]
    Refused(u8),
    #[error("a real client would drop or crash on this: {0}")]
    Unsound(String),
}

fn require(condition: bool, otherwise: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}
