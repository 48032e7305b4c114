//! The strict client on a blocking socket.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use super::{Codec, Fault, Profile, Screen};
use crate::wire::*;

/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub screen: Screen,
    stream: TcpStream,
    codec: Codec,
    pings: u8,
}

impl Client {
    /// Logs in as far as the list of characters. Both connections go to `address`, whatever the relay names.
    pub fn connect(address: SocketAddr, profile: Profile, account: &str, password: &str) -> Result<Client, Fault> {
        let relay = Client::relay(address, profile, account, password)?;
        Client::resume(
            address,
            profile,
            GameLogin { key: relay.key, account: account.into(), password: password.into() },
        )
    }

    /// As `connect`, but chooses a server of the list by its name, and goes where the relay says.
    pub fn connect_to_realm(
        address: SocketAddr,
        realm: &str,
        profile: Profile,
        account: &str,
        password: &str,
    ) -> Result<Client, Fault> {
        let (_, Relay { address, port, key }) = Client::call(address, Some(realm), profile, account, password)?;
        let login = GameLogin { key, account: account.into(), password: password.into() };
        Client::resume(SocketAddr::from((address, port)), profile, login)
    }

    /// As `connect`, but never hangs up, as an official client may not.
    pub fn stay(address: SocketAddr, profile: Profile, account: &str, password: &str) -> Result<Client, Fault> {
        let (mut client, Relay { key, .. }) = Client::call(address, None, profile, account, password)?;
        client.codec.stay(key);
        client.present(GameLogin { key, account: account.into(), password: password.into() })
    }

    /// The first connection, up to where the server says to go next.
    pub fn relay(address: SocketAddr, profile: Profile, account: &str, password: &str) -> Result<Relay, Fault> {
        Client::call(address, None, profile, account, password).map(|(_, relay)| relay)
    }

    /// The names in the list of servers, which is also how a login is refused in words.
    pub fn servers(address: SocketAddr, account: &str, password: &str) -> Result<Vec<String>, Fault> {
        let mut client = Client::log_in(address, Profile::default(), account, password)?;
        loop {
            for packet in client.receive()? {
                match packet {
                    FromServer::ServerList(list) => return Ok(list.servers.into_iter().map(|it| it.name).collect()),
                    _ => client.check_refusal()?,
                }
            }
        }
    }

    /// The second connection, up to the list of characters.
    pub fn resume(address: SocketAddr, profile: Profile, login: GameLogin) -> Result<Client, Fault> {
        Client::dial(address, profile, Codec::game(profile, login.key))?.present(login)
    }

    fn log_in(address: SocketAddr, profile: Profile, account: &str, password: &str) -> Result<Client, Fault> {
        // ClassicUO's seed is its own address.
        let mut client = Client::dial(address, profile, Codec::login(profile, 0x7F00_0001)?)?;
        client.send(AccountLogin { account: account.into(), password: password.into() })?;
        Ok(client)
    }

    /// It chooses the first server, unless one has that name.
    fn call(
        address: SocketAddr,
        realm: Option<&str>,
        profile: Profile,
        account: &str,
        password: &str,
    ) -> Result<(Client, Relay), Fault> {
        let mut client = Client::log_in(address, profile, account, password)?;
        loop {
            for packet in client.receive()? {
                match packet {
                    FromServer::ServerList(list) => {
                        let named = list
                            .servers
                            .iter()
                            .find(|it| realm.is_some_and(|realm| it.name.eq_ignore_ascii_case(realm)));
                        client.send(ChooseServer { index: named.map_or(0, |it| it.index) })?;
                    }
                    FromServer::Relay(relay) => return Ok((client, relay)),
                    _ => client.check_refusal()?,
                }
            }
        }
    }

    fn present(mut self, login: GameLogin) -> Result<Client, Fault> {
        self.send(login)?;
        self.wait_for(|screen| screen.characters.is_some())?;
        Ok(self)
    }

    fn dial(address: SocketAddr, profile: Profile, codec: Codec) -> Result<Client, Fault> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(Client { screen: Screen::new(profile), stream, codec, pings: 0 })
    }

    /// Makes a character, in the form that this client's version uses, and enters the world.
    pub fn create(&mut self, character: NewCharacter) -> Result<(), Fault> {
        self.enter(match self.screen.profile.version.dialect().unwrap_or_default() {
            Dialect { enhanced: true, .. } => CreateEnhanced { character }.into(),
            Dialect { era, .. } if era < Era::FourSkills => CreateOld { character }.into(),
            _ => Create { character }.into(),
        })
    }

    pub fn play(&mut self, slot: u32) -> Result<(), Fault> {
        let listed = self.screen.characters.iter().find_map(|list| list.slots.get(slot as usize));
        self.enter(Play { name: listed.map(|slot| slot.name.clone()).unwrap_or_default(), slot }.into())
    }

    fn enter(&mut self, request: FromClient) -> Result<(), Fault> {
        self.send(request)?;
        while !self.screen.in_game {
            for reply in std::mem::take(&mut self.screen.replies) {
                self.send(reply)?;
            }
            self.receive()?;
            self.check_refusal()?;
        }
        self.settle()
    }

    pub fn send(&mut self, packet: impl Into<FromClient>) -> Result<(), Fault> {
        self.codec.send(packet)?;
        let bytes = std::mem::take(&mut self.codec.outgoing);
        self.send_raw(&bytes)
    }

    /// Bytes that no codec would make.
    pub fn send_raw(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.stream.write_all(bytes).map_err(closed)
    }

    /// Waits for bytes, and shows and returns the packets that they complete.
    pub fn receive(&mut self) -> Result<Vec<FromServer>, Fault> {
        let packets = self.receive_unshown()?;
        packets.iter().try_for_each(|packet| self.screen.apply(packet))?;
        Ok(packets)
    }

    /// For answers to what no real client would send, which the screen would find fault with.
    pub fn receive_unshown(&mut self) -> Result<Vec<FromServer>, Fault> {
        let (mut bytes, mut packets) = ([0; 16 * 1024], Vec::new());
        match self.stream.read(&mut bytes) {
            Ok(0) => return Err(Fault::Closed),
            // Any signal ends a read that has a timeout.
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            count => self.codec.receive(&mut bytes[..count.map_err(closed)?], &mut packets)?,
        }
        Ok(packets)
    }

    /// Returns once the server has dealt with all that was sent, and with all that its answers made the client ask.
    /// A ping is echoed in order, behind whatever the server was holding, so no waiting on the clock is needed.
    pub fn settle(&mut self) -> Result<(), Fault> {
        loop {
            for reply in std::mem::take(&mut self.screen.replies) {
                self.codec.send(reply)?;
            }
            self.pings = self.pings.wrapping_add(1);
            let ping = Ping { sequence: self.pings };
            self.send(ping.clone())?;
            while !self.receive()?.contains(&ping.clone().into()) {}
            if self.screen.replies.is_empty() {
                return Ok(());
            }
        }
    }

    /// Reads until the screen shows what is wanted, or a refusal on the login screens.
    pub fn wait_for(&mut self, wanted: impl Fn(&Screen) -> bool) -> Result<(), Fault> {
        while !wanted(&self.screen) {
            self.receive()?;
            self.check_refusal()?;
        }
        Ok(())
    }

    fn check_refusal(&mut self) -> Result<(), Fault> {
        self.screen.refusal.take().map_or(Ok(()), |reason| Err(Fault::Refused(reason)))
    }
}

fn closed(error: std::io::Error) -> Fault {
    match error.kind() {
        ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted | ErrorKind::BrokenPipe => Fault::Closed,
        _ => error.into(),
    }
}
