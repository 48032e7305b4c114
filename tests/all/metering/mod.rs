//! No player or script can hold the world up.

mod lists;
mod scripts;
mod sizes;
mod turns;
