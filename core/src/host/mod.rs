//! The world's thread: sessions, accounts, the clock, and recovery from a panic.
//!
//! The world and the sockets share one thread, so a command is a function call and wakes nobody.

mod account_admin;
mod accounts;
mod clock;
mod faults;
mod host_commands;
mod hub;
mod limiter;
mod limits;
mod login;
mod monitor;
mod panics;
mod passwords;
mod recorder;
mod recovery;
mod sessions;

pub use account_admin::{AccountCommand, NEW_PASSWORD};
pub use host_commands::{HostCommand, HostCommandHandler};
pub use hub::{EventSink, FrontendId, Hub};
pub use limiter::{Input, Limiter};
pub use limits::ConnectionPermit;
pub use login::{Credentials, LoginError, LoginIntent};
pub use monitor::{LiveLog, LoadSample, LoadTotals, LogLine};
pub use panics::is_catching_panics;
pub use passwords::hash_password;
pub use recorder::{RecordedAction, Recorder};
pub use recovery::CheckpointSource;
pub use sessions::{Session, SessionId};
