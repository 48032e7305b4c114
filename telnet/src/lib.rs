//! The telnet frontend. The words come from the core's text session; this crate logs players in and moves the bytes.

mod charset;
pub mod codes;
mod connection;
mod decoder;
mod encoder;
mod gmcp;
mod lobby;
mod login;
mod mssp;
mod resumable;
mod screen;
mod server;
mod terminal;
mod tls;
mod transport;

use liegeward_core::host::Hub;
pub use login::SafePorts;
pub use server::Server;
pub use terminal::{Heard, Terminal};
pub use tls::{Tls, TlsError};
use tokio::net::TcpListener;

/// Serves one plain port for ever. It must run on the world's thread, inside a `LocalSet`.
pub async fn serve(hub: Hub, listener: TcpListener) {
    Server::new(&hub).serve(listener, None).await;
}
