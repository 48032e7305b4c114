//! No player or script can hold the world up.

mod sizes;
mod turns;
