//! The consoles over SSH, by russh's client on real sockets.

mod client;
mod decoding;
mod full_screen;
mod keys;
mod lines;
mod link;
mod login;
mod power;
mod program;
