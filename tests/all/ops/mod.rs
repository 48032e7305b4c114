//! The store, the host and the program around the world.

mod accounts;
mod crashes;
mod errands;
mod floods;
mod formats;
mod limits;
mod logs;
mod losses;
mod metrics;
mod panics;
mod playtests;
pub mod program;
mod running;
mod soak;
mod store;
mod upkeep;
