//! How much one address may ask of the server. All listeners share these counts.

use std::{
    cell::RefCell,
    collections::HashMap,
    hash::Hash,
    net::IpAddr,
    rc::Rc,
    time::{Duration, Instant},
};

use ipnet::IpNet;

use super::Hub;
use crate::{content::settings::server::LimitSettings, model::Key, protocol::Outcome};

crate::messages! {
    SERVER_FULL("limits-server-full") = "The server is full. Try again later.";
    ADDRESS_FULL("limits-address-full") = "There are too many connections from your address: { $most } is the most.";
}

const KEYS_PER_HOUR: u32 = 20;
/// Of a server's last quarter, so that filling it takes many more addresses. A UO client holds two as it logs in.
const LAST_CONNECTIONS_PER_ADDRESS: u32 = 2;

pub(super) struct Counts {
    connections: Rc<RefCell<Connections>>,
    /// By address, or on a trusted one by address and account, so that one user's typing locks out no other.
    failed_logins: Tally<(IpAddr, Option<Key>)>,
    /// Each takes a password hash, and is news to all who stand near.
    logins: Tally<(IpAddr, Key)>,
    /// By account. A cluster's database keeps each for weeks.
    keys_added: Tally<Key>,
}

impl Default for Counts {
    fn default() -> Counts {
        Counts {
            connections: Rc::default(),
            failed_logins: Tally::each(Duration::from_secs(60)),
            logins: Tally::each(Duration::from_secs(60)),
            keys_added: Tally::each(Duration::from_hours(1)),
        }
    }
}

#[derive(Default)]
struct Connections {
    all: u32,
    by_address: HashMap<IpAddr, u32>,
}

/// Counts one connection for as long as it is kept.
pub struct ConnectionPermit {
    connections: Rc<RefCell<Connections>>,
    address: IpAddr,
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let connections = &mut *self.connections.borrow_mut();
        connections.all -= 1;
        if let Some(count) = connections.by_address.remove(&self.address)
            && count > 1
        {
            connections.by_address.insert(self.address, count - 1);
        }
    }
}

impl Hub {
    /// Asked by a listener for each connection that it accepts.
    pub fn admit(&self, address: IpAddr) -> Outcome<ConnectionPermit> {
        let (content, address) = (self.content(), household(address).addr());
        let (limits, connections) = (&content.settings.limits, self.0.counts.borrow().connections.clone());
        let mut open = connections.borrow_mut();
        let (from_there, most) =
            (open.by_address.get(&address).copied().unwrap_or(0), limits.connections_per_address.0);
        let capacity = limits.connections.0;
        SERVER_FULL.unless(allows(capacity, open.all))?;
        if !is_trusted(limits, address) && most > 0 {
            ADDRESS_FULL.with("most", most).unless(from_there < most)?;
            let is_nearly_full = !allows(capacity - capacity / 4, open.all);
            SERVER_FULL.when(is_nearly_full && from_there >= LAST_CONNECTIONS_PER_ADDRESS)?;
        }
        open.all += 1;
        open.by_address.insert(address, from_there + 1);
        Ok(ConnectionPermit { connections: connections.clone(), address })
    }

    pub fn connections(&self) -> u32 {
        self.0.counts.borrow().connections.borrow().all
    }
}

impl Counts {
    pub fn may_try_password(&mut self, limits: &LimitSettings, address: IpAddr, account: &Key) -> bool {
        allows(limits.failed_logins_per_minute.0, self.failed_logins.count(&guesser(limits, address, account)))
    }

    pub fn note_wrong_password(&mut self, limits: &LimitSettings, address: IpAddr, account: &Key) {
        self.failed_logins.add(guesser(limits, address, account));
    }

    pub fn may_log_in_again(&mut self, limits: &LimitSettings, address: IpAddr, account: &Key) -> bool {
        let so_far = self.logins.count(&(household(address).addr(), account.clone()));
        is_trusted(limits, address) || allows(limits.logins_per_minute.0, so_far)
    }

    /// Counts it too.
    pub fn may_add_key(&mut self, account: &Key) -> bool {
        let so_far = self.keys_added.count(account);
        self.keys_added.add(account.clone());
        so_far < KEYS_PER_HOUR
    }

    pub fn note_login(&mut self, address: IpAddr, account: &Key) {
        self.logins.add((household(address).addr(), account.clone()));
    }
}

/// The address that a new account is counted for, unless it is a trusted one.
pub(super) fn counted_address(limits: &LimitSettings, address: IpAddr) -> Option<IpAddr> {
    if is_trusted(limits, address) { None } else { Some(household(address).addr()) }
}

pub(super) fn allows(limit: u32, so_far: u32) -> bool {
    limit == 0 || so_far < limit
}

fn is_trusted(limits: &LimitSettings, address: IpAddr) -> bool {
    limits.trust_loopback && address.to_canonical().is_loopback()
}

fn guesser(limits: &LimitSettings, address: IpAddr, account: &Key) -> (IpAddr, Option<Key>) {
    (household(address).addr(), is_trusted(limits, address).then(|| account.clone()))
}

/// One subscriber has a whole /64 of IPv6 addresses, so those count as one.
pub(super) fn household(address: IpAddr) -> IpNet {
    match address.to_canonical() {
        IpAddr::V6(_) if !address.is_loopback() => IpNet::new_assert(address, 64).trunc(),
        address => address.into(),
    }
}

/// Counts that all start again from nothing when a period has passed, which also bounds their memory.
struct Tally<K> {
    counts: HashMap<K, u32>,
    period: Duration,
    started: Instant,
}

impl<K: Eq + Hash> Tally<K> {
    fn each(period: Duration) -> Tally<K> {
        Tally { counts: HashMap::new(), period, started: Instant::now() }
    }

    fn count(&mut self, key: &K) -> u32 {
        if self.counts.is_empty() || self.started.elapsed() >= self.period {
            *self = Tally::each(self.period);
        }
        self.counts.get(key).copied().unwrap_or(0)
    }

    fn add(&mut self, key: K) {
        let count = self.count(&key);
        self.counts.insert(key, count.saturating_add(1));
    }
}
