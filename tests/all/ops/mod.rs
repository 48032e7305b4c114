//! The store, the host and the program around the world.

mod playtests;
mod store;
