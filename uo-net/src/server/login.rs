//! Who is calling. A client proves its password on one connection, and comes back on another with a key.

use std::net::SocketAddr;
use std::time::Instant;

use liegeward_core::host::{Credentials, LoginError, Purpose};
use liegeward_core::model::Key;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;

use super::inbound::Inbound;
use super::relay::{self, Ticket};
use super::{Ended, Server};
use crate::show::Packets;
use crate::wire::cipher::Cipher;
use crate::wire::*;

/// A client sends a few packets about itself before it picks a server.
const MOST_ASIDES: usize = 32;

/// A game connection whose key was good.
pub struct Admitted {
    pub account: Key,
    pub inbound: Inbound,
    pub writer: OwnedWriteHalf,
    pub cipher: Cipher,
}

/// A login connection ends here.
pub async fn admit(server: &Server, stream: TcpStream) -> Result<Admitted, Ended> {
    let (local, peer) = (stream.local_addr()?, stream.peer_addr()?);
    // Until tokio has once seen a socket writable, it turns down every `try_write`.
    stream.writable().await?;
    let (reader, mut writer) = stream.into_split();
    let (mut inbound, opening) = Inbound::open(reader).await?;
    let mut cipher = opening.from_server;
    match inbound.next().await? {
        FromClient::AccountLogin(login) => {
            let caller = Caller { inbound, writer, local, peer };
            caller.relay(server, login, opening.version).await.and(Err(Ended::Left))
        }
        FromClient::GameLogin(login) => {
            let ticket = server.tickets.borrow_mut().redeem(login.key, &login.account, peer.ip(), Instant::now());
            let Some(Ticket { pass: account, dialect, .. }) = ticket else {
                let mut refusal = Packets::default();
                refusal.push(LoginRefused { reason: LoginRefused::COMMUNICATION });
                cipher.apply(&mut refusal.bytes);
                writer.write_all(&refusal.bytes).await?;
                return Err(Ended::Dropped("its key is unknown, used or stale"));
            };
            inbound.dialect = dialect;
            Ok(Admitted { account, inbound, writer, cipher })
        }
        _ => Err(WireError::NotALogin.into()),
    }
}

/// A login connection, on which nothing is compressed.
struct Caller {
    inbound: Inbound,
    writer: OwnedWriteHalf,
    local: SocketAddr,
    peer: SocketAddr,
}

impl Caller {
    async fn relay(mut self, server: &Server, login: AccountLogin, version: Option<Version>) -> Result<(), Ended> {
        let Some(dialect) = version.map_or(Some(Dialect::default()), Version::dialect) else {
            self.send(LoginRefused { reason: LoginRefused::COMMUNICATION }).await?;
            return Err(Ended::Dropped("the client is older than 7.0.0"));
        };
        self.inbound.dialect = dialect;
        let (account, peer) = (login.account, self.peer.ip());
        let credentials = Credentials { name: account.clone(), password: login.password, address: peer };
        let pass = match server.hub.log_in(credentials, Purpose::ConnectOrCreate).await {
            Ok(pass) => pass,
            Err(error) => return self.send(LoginRefused { reason: refusal(&error) }).await,
        };

        let content = server.hub.content();
        let address = relay::address(&content.settings.uo, self.local, peer);
        self.send(ServerList { servers: vec![ListedServer::new(&content.settings.server.name, *address.ip())] })
            .await?;
        for _ in 0..MOST_ASIDES {
            if let FromClient::ChooseServer(_) = self.inbound.next().await? {
                let key = server.tickets.borrow_mut().issue(Ticket { pass, account, dialect, peer }, Instant::now());
                self.send(Relay { address: address.ip().octets(), port: address.port(), key }).await?;
                // A client that sees the connection close before it has acted on the relay reports an error.
                return self.inbound.next().await.map(drop);
            }
        }
        Err(Ended::Dropped("it never chose a server"))
    }

    async fn send(&mut self, packet: impl Into<FromServer>) -> Result<(), Ended> {
        let mut bytes = Vec::new();
        packet.into().encode(self.inbound.dialect, &mut bytes)?;
        Ok(self.writer.write_all(&bytes).await?)
    }
}

fn refusal(error: &LoginError) -> u8 {
    match error {
        LoginError::BadName => LoginRefused::INVALID,
        LoginError::BadPassword | LoginError::Wrong => LoginRefused::WRONG_PASSWORD,
        LoginError::Taken => LoginRefused::IN_USE,
        LoginError::Banned(_) => LoginRefused::BLOCKED,
        _ => LoginRefused::COMMUNICATION,
    }
}
