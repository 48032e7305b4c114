//! The Ultima Online frontend: packet codecs, login, sessions, gumps and the client's map files.

pub mod client;
mod files;
mod gumps;
mod server;
mod session;
mod show;
pub mod wire;

pub use files::{FileError, export_map, open_files};
pub use server::serve;

/// Property tests that try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
