//! The Ultima Online frontend of Liegeward.
