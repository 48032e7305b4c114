//! Several realms.

pub mod harness;
mod memory;
mod names;
mod voyages;
