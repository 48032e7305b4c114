//! The consoles over SSH. This crate logs players in and carries bytes; `liegeward_tui::remote` makes sense of them.
//!
//! Each connection has two halves. One runs on the SSH thread, with the key exchange, the ciphers and the drawing. The
//! other is its `attendant` on the world's thread, which holds its login and its session, and answers its `calls`.
//! Nothing here can start a program, open a file or make a connection.

mod attendant;
mod calls;
mod connection;
mod handler;
mod host_key;
mod passwords;
mod server;
mod time_share;

pub use host_key::{HostKey, HostKeyError};
pub use server::Server;
