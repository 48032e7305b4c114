//! The world of Liegeward: its model, rules, scripts and store.

pub mod model;
