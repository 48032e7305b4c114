//! Accepts connections, on the plain port and on the TLS port.

use std::{net::IpAddr, rc::Rc};

use liegeward_core::host::{Hub, Limiter, next_connection};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{Instant, timeout_at},
};

use crate::{SafePorts, Tls, connection, lobby::Lobby, transport::Stream};

#[derive(Clone)]
pub struct Server(Lobby);

impl Server {
    pub fn new(hub: &Hub) -> Server {
        Server(Lobby::new(hub))
    }

    /// For the greeting on the plain port.
    pub fn recommend(&self, ports: SafePorts) {
        self.0.safe_ports.set(ports);
    }

    /// Serves a port for ever. It must run on the world's thread, inside a `LocalSet`.
    pub async fn serve(self, listener: TcpListener, tls: Option<Tls>) {
        loop {
            let (stream, peer) = next_connection("telnet", || listener.accept()).await;
            let limiter = Rc::new(Limiter::new(self.0.hub()));
            let connection = self.clone().greet(stream, peer.ip(), tls.clone(), limiter.clone());
            tokio::task::spawn_local(async move { limiter.run(connection).await });
        }
    }

    async fn greet(self, stream: TcpStream, address: IpAddr, tls: Option<Tls>, limiter: Rc<Limiter>) {
        let admission = match self.0.hub().admit(address) {
            Ok(admission) => admission,
            Err(_) if tls.is_some() => return,
            Err(refusal) => return connection::turn_away(stream, &refusal.message()).await,
        };
        stream.set_nodelay(true).ok();
        let deadline = Instant::now() + self.0.hub().content().settings.limits.seconds_to_log_in.seconds();
        let (stream, advice): (Box<dyn Stream>, _) = match tls {
            None => (Box::new(stream), self.0.safe_ports.get().advice(address)),
            Some(tls) => {
                let Ok(Ok(stream)) = timeout_at(deadline, tls.acceptor().accept(stream)).await else { return };
                (Box::new(stream), Vec::new())
            }
        };
        let dropped = connection::run(&self.0, stream, address, advice, deadline, limiter).await;
        drop(admission);
        if let Some(claim) = dropped {
            let time_to_resume = self.0.hub().content().settings.telnet.seconds_to_resume.seconds();
            claim.linger(time_to_resume).await;
        }
    }
}
