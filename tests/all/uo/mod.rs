//! UO clients, over real loopback sockets, through the strict client.

mod dialogs;
pub mod driver;
mod items;
mod limits;
mod login;
mod maps;
mod speech;
mod walking;
