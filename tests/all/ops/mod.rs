//! The store, the host and the program around the world.

mod accounts;
mod bans;
mod census;
mod crashes;
mod economy;
mod errands;
#[cfg(unix)]
mod floods;
mod formats;
mod limits;
mod logs;
mod losses;
mod metrics;
mod panics;
mod passwords;
mod pest;
mod playtests;
pub mod program;
mod running;
mod soak;
mod stolen;
mod store;
mod systems;
mod upkeep;
