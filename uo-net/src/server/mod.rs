//! Sockets. They share the world's thread, so a packet becomes a command, and its events bytes, without a wake-up.

mod encodings;
mod inbound;
mod lobby;
mod login;
mod outbounds;
mod play;
mod realms;
mod relay;
mod silence;
mod slots;
mod streaming;

use std::cell::RefCell;
use std::convert::Infallible;
use std::net::IpAddr;
use std::rc::Rc;

use liegeward_core::host::{EventSink, FrontendId, Hub, next_connection};

use liegeward_core::protocol::{Failure, FrontendKind};
use tokio::net::{TcpListener, TcpStream};

use crate::wire::WireError;
use outbounds::Outbounds;
use relay::Tickets;
use streaming::Ground;

/// What all connections share.
struct Server {
    hub: Hub,
    frontend: FrontendId,
    outbounds: Rc<Outbounds>,
    tickets: RefCell<Tickets>,
    ground: Ground,
}

/// Why a connection ended.
#[derive(Debug, thiserror::Error)]
enum Ended {
    #[error("the client left")]
    Left,
    #[error("{0}")]
    Dropped(&'static str),
    #[error(transparent)]
    TurnedAway(#[from] Failure),
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Serves UO clients for ever. Login and game connections share the one listener. It must run in a `LocalSet`.
pub async fn serve(hub: Hub, listener: TcpListener) {
    let content = hub.content();
    let outbounds = Rc::new(Outbounds::new(content.settings.limits.queued_output_bytes()));
    let frontend = hub.attach(FrontendKind::Uo, Rc::downgrade(&(outbounds.clone() as Rc<dyn EventSink>)));
    let ground = Ground::new(content.terrain.clone());
    let server = Rc::new(Server { hub, frontend, outbounds, tickets: RefCell::default(), ground });
    drop(content);
    tokio::join!(accept(&server, listener), server.outbounds.keep_answering(), server.outbounds.keep_writing());
}

async fn accept(server: &Rc<Server>, listener: TcpListener) {
    loop {
        let (stream, peer) = next_connection("UO", || listener.accept()).await;
        let server = server.clone();
        tokio::task::spawn_local(async move {
            let Err(ended) = connection(&server, stream, peer.ip()).await;
            match ended {
                Ended::Left | Ended::Io(_) | Ended::TurnedAway(_) => {
                    tracing::debug!(%peer, "UO connection closed: {ended}")
                }
                _ => tracing::info!(%peer, "UO connection closed: {ended}"),
            }
        });
    }
}

async fn connection(server: &Rc<Server>, stream: TcpStream, peer: IpAddr) -> Result<Infallible, Ended> {
    let _admission = server.hub.admit(peer)?;
    stream.set_nodelay(true)?;
    let time_to_log_in = server.hub.content().settings.limits.seconds_to_log_in.seconds();
    let admitted = tokio::time::timeout(time_to_log_in, login::admit(server, stream)).await;
    play::play(server, admitted.map_err(|_| Ended::Dropped("it did not log in in time"))??).await
}
