//! Tests of what every rule module stands on.

mod layers;
mod lua_reference;
mod messages;
mod mistakes;
mod naming;
mod scripts;
mod spawning;
mod speech;
mod staff;
mod staff_effects;
mod story;
mod views;
