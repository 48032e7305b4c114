//! UO clients, over real loopback sockets, through the strict client.

mod commerce;
mod decoding;
mod dialogs;
pub mod driver;
mod fights;
mod followers;
mod hints;
mod items;
mod limits;
mod login;
mod magic;
mod maps;
mod recorded;
mod replaying;
mod servants;
mod showing;
mod speech;
mod walking;
