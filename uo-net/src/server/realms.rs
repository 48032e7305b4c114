//! The list of servers in a cluster, and the relay to another realm.
//!
//! That realm has no ticket for the client, so it checks the password again. The key tells it only the dialect.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};

use liegeward_core::model::words;
use liegeward_core::rules::cluster::{self, Status};
use liegeward_core::world::World;

use crate::wire::{Dialect, Era, ListedServer};

/// The first four bits of a key that another realm has made. No ticket's key has them.
const FOREIGN: u8 = 0xF0;
const ENHANCED: u8 = 0x08;
const ERA: u8 = 0x07;
const _: () = assert!(Era::FIRST_VERSIONS.len() <= ERA as usize + 1);

pub struct ServerChoices {
    /// This world comes first.
    pub listed: Vec<ListedServer>,
    /// `host:port` of each of the others.
    others: Vec<String>,
}

impl ServerChoices {
    /// This world, and every other realm that is up and takes UO clients.
    pub fn of(world: &World, own_address: Ipv4Addr) -> ServerChoices {
        let own = cluster::own_realm(world);
        let own_name = own.map_or_else(|| world.settings().server.name.to_string(), |realm| words::capitalised(realm));
        let mut choices = ServerChoices { listed: vec![ListedServer::new(&own_name, own_address)], others: Vec::new() };
        if cluster::status(world) != Status::Up {
            return choices;
        }
        for realm in cluster::realms(world).iter().filter(|realm| realm.is_up && Some(&realm.name) != own) {
            let Some(address) = &realm.addresses.uo else { continue };
            // A client only pings the address in the list.
            let pinged = address.parse().map_or(own_address, |address: SocketAddrV4| *address.ip());
            let index = choices.listed.len() as u16;
            choices.listed.push(ListedServer { index, ..ListedServer::new(&words::capitalised(&realm.name), pinged) });
            choices.others.push(address.clone());
        }
        choices
    }

    /// `None` for this world.
    pub fn other_realm(&self, index: u16) -> Option<&str> {
        self.others.get(usize::from(index).checked_sub(1)?).map(String::as_str)
    }
}

/// A relay can name only an IPv4 address.
pub async fn resolve(address: &str) -> Option<SocketAddrV4> {
    tokio::net::lookup_host(address).await.ok()?.find_map(|found| match found {
        SocketAddr::V4(found) => Some(found),
        SocketAddr::V6(_) => None,
    })
}

pub fn key_for_another_realm(dialect: Dialect) -> u32 {
    let mark = FOREIGN | dialect.era as u8 | if dialect.enhanced { ENHANCED } else { 0 };
    // Never all ones, which opens another protocol.
    (u32::from(mark) << 24) | rand::random_range(0..0xFF_FFFF)
}

/// `None` unless another realm made the key.
pub fn dialect_in_key(key: u32) -> Option<Dialect> {
    let [mark, ..] = key.to_be_bytes();
    let &(era, _) = Era::FIRST_VERSIONS.get(usize::from(mark & ERA))?;
    (mark & FOREIGN == FOREIGN).then_some(Dialect { era, enhanced: mark & ENHANCED != 0 })
}
