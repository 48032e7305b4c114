//! The terminal consoles.

mod adventures;
#[cfg(unix)]
mod attached;
mod crowds;
pub mod driver;
mod fixture;
mod input;
mod piped;
mod play;
mod screens;
pub mod seated;
mod windows;
