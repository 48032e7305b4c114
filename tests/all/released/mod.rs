//! Promises to those who run a released version. These tests know only the program and its files.

mod examples;
mod names;
mod stored;

use std::fs;

/// The path of a file that was kept from version 0.1.0.
fn kept(path: &str) -> String {
    format!("{}/tests/released/0.1.0/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn read_kept(path: &str) -> String {
    fs::read_to_string(kept(path)).unwrap()
}
