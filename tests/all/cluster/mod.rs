//! Several realms.

pub mod harness;
mod market;
mod meeting;
mod memory;
mod names;
mod talk;
mod voyages;
