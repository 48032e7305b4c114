//! A release build embeds `scripts/` and `templates/`, so it has to notice new files there. A debug build reads them
//! from the checkout as it runs.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo::rerun-if-changed=scripts");
        println!("cargo::rerun-if-changed=templates");
    }
}
