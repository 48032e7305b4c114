//! A release build embeds `scripts/` and `templates/`, so it has to notice new files there. A debug build reads them
//! from the checkout as it runs.

use std::env;

/// What the main thread has on Linux and macOS. The world runs on it, and Windows would give it an eighth.
const STACK_BYTES: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo::rerun-if-changed=scripts");
        println!("cargo::rerun-if-changed=templates");
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc");
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg={option}{STACK_BYTES}");
    }
}
