//! `[uo]`.

use std::net::Ipv4Addr;

use serde::{Deserialize, Serialize};

use super::Bounded;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct UoSettings {
    /// Where clients from the internet are sent after logging in, when a router forwards to this machine.
    pub public_address: Option<Ipv4Addr>,
    /// The router's port, if it is not the one that the server listens on.
    pub public_port: Option<Bounded<1, 65_535>>,
    /// Whether the built-in terrain is sent to clients that know UltimaLive.
    pub stream_map: bool,
    /// Packets from one client past this rate wait their turn.
    pub packets_per_second: Bounded<50, 1_000_000>,
}

impl Default for UoSettings {
    fn default() -> UoSettings {
        UoSettings { public_address: None, public_port: None, stream_map: true, packets_per_second: Bounded(1000) }
    }
}
