//! `[uo]`.

use std::net::Ipv4Addr;

use serde::{Deserialize, Serialize};

use super::Within;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Uo {
    /// Where clients from the internet are sent after logging in, when a router forwards to this machine.
    pub public_address: Option<Ipv4Addr>,
    /// The router's port, if it is not the one that the server listens on.
    pub public_port: Option<Within<1, 65_535>>,
    /// Whether the built-in terrain is sent to clients that know UltimaLive.
    pub stream_map: bool,
    /// Packets from one client past this rate wait their turn.
    pub packets_per_second: Within<50, 1_000_000>,
}

impl Default for Uo {
    fn default() -> Uo {
        Uo { public_address: None, public_port: None, stream_map: true, packets_per_second: Within(1000) }
    }
}
