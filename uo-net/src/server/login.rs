//! Who is calling. A client proves its password on one connection, and comes back on another with a key.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Instant;

use liegeward_core::host::{Credentials, Login, LoginError, LoginIntent};
use liegeward_core::rules::cluster;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;

use super::inbound::Inbound;
use super::realms::{self, ServerChoices};
use super::relay::{self, Ticket};
use super::{Ended, Server};
use crate::show::Packets;
use crate::wire::cipher::Cipher;
use crate::wire::*;

/// At any stage a client may send a few pings, and packets about itself.
const MOST_ASIDES: usize = 32;
/// Of a name in the list of servers.
const NAME_COLUMNS: usize = 30;
const MOST_LINES_OF_A_REFUSAL: u16 = 12;

/// A game connection whose key was good.
pub struct Admitted {
    pub login: Rc<Login>,
    pub inbound: Inbound,
    pub writer: OwnedWriteHalf,
    pub cipher: Cipher,
}

/// Most clients hang up after the relay and call again. An official one may go on where it is.
pub async fn admit(server: &Server, stream: TcpStream) -> Result<Admitted, Ended> {
    let (local, peer) = (stream.local_addr()?, stream.peer_addr()?);
    let (reader, writer) = stream.into_split();
    let (inbound, opening) = Inbound::open(reader).await?;
    let mut caller = Caller { inbound, writer, cipher: opening.from_server, local, peer };
    let mut packet = caller.next().await?;
    if let FromClient::AccountLogin(login) = packet {
        caller.relay(server, login, opening.version).await?;
        packet = caller.next().await?;
    }
    let FromClient::GameLogin(login) = packet else { return Err(WireError::NotALogin.into()) };
    caller.redeem(server, login).await
}

struct Caller {
    inbound: Inbound,
    writer: OwnedWriteHalf,
    /// For what is sent once the client has come to the game.
    cipher: Cipher,
    local: SocketAddr,
    peer: SocketAddr,
}

impl Caller {
    async fn relay(&mut self, server: &Server, login: AccountLogin, version: Option<Version>) -> Result<(), Ended> {
        let Some(dialect) = version.map_or(Some(Dialect::default()), Version::dialect) else {
            self.send(LoginRefused { reason: LoginRefused::COMMUNICATION }).await?;
            return Err(WireError::TooOld(version.unwrap_or_default()).into());
        };
        self.inbound.dialect = dialect;
        let (typed, peer) = (login.account, self.peer.ip());
        let credentials = Credentials { name: typed.clone(), password: login.password, address: peer };
        let login = match server.hub.log_in(credentials, LoginIntent::ConnectOrCreate).await {
            Ok(login) => login,
            Err(error) => return self.refuse(&error).await.and(Err(Ended::Left)),
        };

        let content = server.hub.content();
        let address = relay::address(&content.settings.uo, self.local, peer);
        let choices = ServerChoices::of(&server.hub.world(), *address.ip());
        self.send(ServerList { servers: choices.listed.clone() }).await?;
        let FromClient::ChooseServer(ChooseServer { index }) = self.next().await? else {
            return Err(Ended::Dropped("it never chose a server"));
        };
        if let Some(elsewhere) = choices.other_realm(index) {
            return self.relay_to_realm(elsewhere, dialect).await;
        }
        let key = server.tickets.borrow_mut().issue(Ticket { login, typed, dialect, peer }, Instant::now());
        (self.inbound.cipher, self.cipher) = self.inbound.cipher.relayed(key);
        self.send(Relay { address: address.ip().octets(), port: address.port(), key }).await
    }

    async fn relay_to_realm(&mut self, realm: &str, dialect: Dialect) -> Result<(), Ended> {
        let Some(address) = realms::resolve(realm).await else {
            tracing::warn!("a UO client cannot be sent to {realm}, which has no IPv4 address; see its cluster.host");
            return self.send(LoginRefused { reason: LoginRefused::COMMUNICATION }).await.and(Err(Ended::Left));
        };
        let key = realms::key_for_another_realm(dialect);
        self.send(Relay { address: address.ip().octets(), port: address.port(), key }).await
    }

    /// A refusal is only a code, and the one free text that a client shows this early is the list of servers. So what
    /// a code cannot say is sent as that list, a line for each server, and choosing one brings the code.
    async fn refuse(&mut self, error: &LoginError) -> Result<(), Ended> {
        if needs_words(error) {
            let words = error.to_string();
            let lines = (0..MOST_LINES_OF_A_REFUSAL).zip(textwrap::wrap(&words, NAME_COLUMNS));
            let servers =
                lines.map(|(index, line)| ListedServer { index, ..ListedServer::new(&line, Ipv4Addr::LOCALHOST) });
            self.send(ServerList { servers: servers.collect() }).await?;
            self.next().await?;
        }
        self.send(LoginRefused { reason: refusal(error) }).await
    }

    async fn redeem(self, server: &Server, login: GameLogin) -> Result<Admitted, Ended> {
        let Caller { mut inbound, mut writer, mut cipher, peer, .. } = self;
        match identify(server, login, peer.ip()).await {
            Ok((login, dialect)) => {
                inbound.dialect = dialect;
                Ok(Admitted { login, inbound, writer, cipher })
            }
            Err(reason) => {
                let mut refusal = Packets::default();
                refusal.push(LoginRefused { reason });
                cipher.apply(&mut refusal.bytes);
                writer.write_all(&refusal.bytes).await?;
                Err(Ended::Dropped("its key is unknown, used or stale"))
            }
        }
    }

    /// The next packet that is not an aside.
    async fn next(&mut self) -> Result<FromClient, Ended> {
        for _ in 0..MOST_ASIDES {
            match self.inbound.next().await? {
                FromClient::Ping(_) | FromClient::VersionReport(_) | FromClient::Other(_) => {}
                packet => return Ok(packet),
            }
        }
        Err(Ended::Dropped("it never came to the point"))
    }

    /// Before the game, nothing is compressed.
    async fn send(&mut self, packet: impl Into<FromServer>) -> Result<(), Ended> {
        let mut bytes = Vec::new();
        packet.into().encode(self.inbound.dialect, &mut bytes)?;
        Ok(self.writer.write_all(&bytes).await?)
    }
}

/// By its ticket, or by its password if another realm sent it. The error is the code of a refusal.
async fn identify(server: &Server, login: GameLogin, peer: IpAddr) -> Result<(Rc<Login>, Dialect), u8> {
    let is_a_realm = cluster::is_member(&server.hub.world());
    if let Some(dialect) = realms::dialect_in_key(login.key).filter(|_| is_a_realm) {
        server.hub.wait_for_new_account(&login.account).await;
        let credentials = Credentials { name: login.account, password: login.password, address: peer };
        let login = server.hub.log_in(credentials, LoginIntent::Connect).await.map_err(|error| refusal(&error))?;
        return Ok((login, dialect));
    }
    let ticket = server.tickets.borrow_mut().redeem(login.key, &login.account, peer, Instant::now());
    ticket.map(|ticket| (ticket.login, ticket.dialect)).ok_or(LoginRefused::COMMUNICATION)
}

fn needs_words(error: &LoginError) -> bool {
    use LoginError::*;
    matches!(error, Banned(_) | ShortPassword { .. } | QuestionMarkInPassword | TooManyAccounts | Closed | ClusterDown)
}

fn refusal(error: &LoginError) -> u8 {
    match error {
        LoginError::BadName => LoginRefused::INVALID,
        LoginError::BadPassword
        | LoginError::ShortPassword { .. }
        | LoginError::QuestionMarkInPassword
        | LoginError::Wrong => LoginRefused::WRONG_PASSWORD,
        LoginError::Taken => LoginRefused::IN_USE,
        LoginError::Banned(_) => LoginRefused::BLOCKED,
        _ => LoginRefused::COMMUNICATION,
    }
}
