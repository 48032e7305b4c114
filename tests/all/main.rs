//! Every end-to-end test, in one binary so that it links once.

mod atlas;
mod authors;
mod cluster;
mod cluster_protocol;
mod combat;
mod console;
mod docs;
mod foundation;
mod goods;
mod guards;
mod hunts;
mod inspect;
mod kingdoms;
mod magic;
mod metering;
mod ops;
mod pets;
#[cfg(unix)]
mod realms;
mod released;
mod scripting;
mod servants;
mod social;
mod ssh;
mod telnet;
mod text;
mod town;
mod uo;
