//! The telnet frontend, over real sockets.

pub mod client;
mod habits;
mod links;
mod login;
mod options;
mod tls;

pub use client::{Client, listen};
