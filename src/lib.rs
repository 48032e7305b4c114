//! Liegeward as a library: a shard's content, the playtest stage, and the server that the binary runs.

pub mod shard;
mod stray_files;

pub mod home;
pub mod import;
pub mod logs;
pub mod playtest;

pub mod server;

pub use home::Home;
pub use shard::Shard;
