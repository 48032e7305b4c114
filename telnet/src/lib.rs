//! The telnet frontend of Liegeward.
