//! Tests of what every subject stands on.

mod lua_reference;
mod naming;
mod scripts;
mod spawning;
mod speech;
mod staff;
mod story;
