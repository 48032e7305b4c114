//! The ground and what is built on it.
