//! The simulation: applies commands, runs the clock, and hands game events to the rule modules and the scripts.
//!
//! It is deterministic and does no I/O. The same seed and the same calls give the same world.

mod audit;
mod commands;
mod context;
mod follow_ups;
mod lingering;
mod looking;
mod menus;
mod modules;
mod particulars;
mod preferences;
mod quarantine;
mod simulation;
mod staff_verbs;
mod timers;
mod typed;
mod views;
mod waiting;

pub use quarantine::{Job, JobKind};
pub use simulation::Simulation;
