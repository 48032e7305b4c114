//! The terminal consoles.

mod adventures;
mod attached;
mod crowds;
pub mod driver;
mod fixture;
mod input;
mod piped;
mod play;
mod screens;
mod windows;
