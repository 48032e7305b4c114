//! The terminal consoles of Liegeward.
