//! The hand-over between a client's two connections: where it is told to go, and the key that it brings.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4};
use std::rc::Rc;
use std::time::{Duration, Instant};

use liegeward_core::content::settings::uo::UoSettings;
use liegeward_core::host::Login;

use crate::wire::Dialect;
use crate::wire::opening::SEED_ID;

const TICKET_LIFE: Duration = Duration::from_secs(120);
const MOST_TICKETS: usize = 4096;

/// Where a client at `peer`, which reached us on `local`, can reach us again.
pub fn address(settings: &UoSettings, local: SocketAddr, peer: IpAddr) -> SocketAddrV4 {
    let is_near = |ip: Ipv4Addr| ip.is_loopback() || ip.is_private() || ip.is_link_local();
    match (settings.public_address, local.ip().to_canonical(), peer.to_canonical()) {
        (_, IpAddr::V4(ours), IpAddr::V4(theirs)) if is_near(theirs) => SocketAddrV4::new(ours, local.port()),
        (Some(public), ..) => {
            SocketAddrV4::new(public, settings.public_port.map_or(local.port(), |port| port.0 as u16))
        }
        (None, IpAddr::V4(ours), _) if !is_near(ours) => SocketAddrV4::new(ours, local.port()),
        // Behind a router we cannot know. This tells ClassicUO to dial again what it dialled before.
        _ => SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, local.port()),
    }
}

/// What the first connection learned, which the second does not say again.
pub struct Ticket {
    pub login: Rc<Login>,
    /// The account's name as the player spelled it.
    pub typed: String,
    pub dialect: Dialect,
    pub peer: IpAddr,
}

/// Oldest first.
#[derive(Default)]
pub struct Tickets(VecDeque<(u32, Instant, Ticket)>);

impl Tickets {
    /// The key is never 0, and never starts like a seed packet.
    pub fn issue(&mut self, ticket: Ticket, now: Instant) -> u32 {
        self.expire(now, MOST_TICKETS - 1);
        let key = rand::random_range(1..u32::from(SEED_ID) << 24);
        self.0.push_back((key, now, ticket));
        key
    }

    /// A key works once, for the account and the address that it was issued to.
    pub fn redeem(&mut self, key: u32, account: &str, peer: IpAddr, now: Instant) -> Option<Ticket> {
        self.expire(now, MOST_TICKETS);
        let at = self.0.iter().rposition(|(issued, _, ticket)| *issued == key && ticket.peer == peer)?;
        self.0
            .remove(at)
            .map(|(.., ticket)| ticket)
            .filter(|ticket| ticket.typed == account && ticket.login.check().is_ok())
    }

    fn expire(&mut self, now: Instant, keep: usize) {
        while self.0.len() > keep || self.0.front().is_some_and(|(_, issued, _)| now - *issued > TICKET_LIFE) {
            self.0.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use liegeward_core::content::settings::Bounded;

    use super::*;

    #[test]
    fn the_relay_names_an_address_that_the_client_can_reach() {
        let stated = UoSettings {
            public_address: Some([203, 0, 113, 7].into()),
            public_port: Some(Bounded(2600)),
            ..UoSettings::default()
        };
        for (settings, local, peer, relay) in [
            (&stated, "127.0.0.1:2593", "127.0.0.1", "127.0.0.1:2593"),
            (&stated, "192.168.1.2:2593", "192.168.1.9", "192.168.1.2:2593"),
            (&stated, "[::ffff:10.0.0.2]:2593", "::ffff:10.0.0.9", "10.0.0.2:2593"),
            (&stated, "192.168.1.2:2593", "198.51.100.1", "203.0.113.7:2600"),
            (&UoSettings::default(), "203.0.113.7:2593", "198.51.100.1", "203.0.113.7:2593"),
            (&UoSettings::default(), "192.168.1.2:2593", "198.51.100.1", "0.0.0.0:2593"),
            (&UoSettings::default(), "[::1]:2593", "::1", "0.0.0.0:2593"),
        ] {
            assert_eq!(address(settings, local.parse().unwrap(), peer.parse().unwrap()).to_string(), relay);
        }
    }

    #[test]
    fn a_key_works_once_for_its_account_and_address_within_two_minutes() {
        let (home, elsewhere, now) = (IpAddr::from([127, 0, 0, 1]), IpAddr::from([127, 0, 0, 2]), Instant::now());
        let mut tickets = Tickets::default();
        let ticket = || Ticket {
            login: Login::new("mara".into(), home),
            typed: "mara".into(),
            dialect: Dialect::default(),
            peer: home,
        };
        let keys: Vec<u32> = (0..MOST_TICKETS * 2).map(|_| tickets.issue(ticket(), now)).collect();
        assert!(keys.iter().all(|key| *key != 0 && key.to_be_bytes()[0] != SEED_ID));
        assert_eq!(tickets.0.len(), MOST_TICKETS);

        let mut tickets = Tickets::default();
        let [first, second, third] = [(); 3].map(|()| tickets.issue(ticket(), now));
        assert!(tickets.redeem(first, "mara", elsewhere, now).is_none());
        assert!(tickets.redeem(first, "mara", home, now).is_some());
        assert!(tickets.redeem(first, "mara", home, now).is_none());
        assert!(tickets.redeem(second, "odo", home, now).is_none());
        assert!(tickets.redeem(third, "mara", home, now + TICKET_LIFE * 2).is_none());
    }
}
