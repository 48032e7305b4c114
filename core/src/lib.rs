//! The world of Liegeward. It knows no socket, packet or terminal.
//!
//! Each module imports only those above it in this list; `docs/architecture.md` says why.

pub mod messages;

pub mod model;

pub mod content;
pub mod protocol;

pub mod world;

pub mod rules;

pub mod script;

pub mod sim;
pub mod store;

pub mod host;

pub mod text;
