//! The tests' means to play and to run the program, which the benchmarks use too.

#![allow(dead_code, reason = "the tests use the rest")]

#[path = "../../tests/all/console/driver.rs"]
pub mod console;
#[cfg(unix)]
#[path = "../../tests/all/realms/postgres.rs"]
pub mod postgres;
#[path = "../../tests/all/ops/program.rs"]
pub mod program;
#[path = "../../tests/all/ssh"]
pub mod ssh {
    pub mod client;
    pub mod link;
}
#[path = "../../tests/all/telnet"]
pub mod telnet {
    pub mod client;
}
#[path = "../../tests/all/town.rs"]
pub mod town;
