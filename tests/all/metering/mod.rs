//! No player or script can hold the world up.

mod scripts;
mod sizes;
mod turns;
