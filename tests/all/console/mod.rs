//! The terminal consoles.

mod adventures;
mod attached;
pub mod driver;
mod fixture;
mod input;
mod piped;
mod play;
mod screens;
mod windows;
