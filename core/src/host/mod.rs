//! The world's thread: sessions, accounts, the clock, and recovery from a panic.
//!
//! The world and the sockets share one thread, so a command is a function call and wakes nobody.

mod accepting;
mod account_admin;
mod accounts;
mod bans;
mod clock;
mod cluster;
mod faults;
mod host_commands;
mod hub;
mod limiter;
mod limits;
mod login;
mod monitor;
mod naps;
mod open_logins;
mod panics;
mod passwords;
mod recorder;
mod recovery;
mod sessions;
mod ssh_keys;
mod targets;

pub use accepting::next_connection;
pub use account_admin::{AccountCommand, NEW_PASSWORD};
pub use host_commands::{HostCommand, HostCommandHandler};
pub use hub::{EventSink, FrontendId, Hub};
pub use limiter::{Limiter, RateLimitedInput};
pub use limits::ConnectionPermit;
pub use login::{Credentials, LoginError, LoginIntent};
pub use monitor::{LiveLog, LoadSample, LoadTotals, LogLine};
pub use naps::runtime;
pub use open_logins::Login;
pub use panics::is_catching_panics;
pub use passwords::{check_new_password, hash_password};
pub use recorder::{RecordedAction, Recorder};
pub use recovery::CheckpointSource;
pub use sessions::{Session, SessionId};
