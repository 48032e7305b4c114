//! The store, the host and the program around the world.

mod accounts;
mod limits;
mod playtests;
pub mod program;
mod running;
mod store;
mod upkeep;
