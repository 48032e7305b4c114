//! Liegeward as a library: a shard's content, the playtest stage, and the server that the binary runs.

pub mod logs;
pub mod playtest;
pub mod shard;

pub use shard::Shard;
