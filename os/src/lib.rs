//! All that differs between Unix and Windows. The two folders give the same names, and no other crate asks which
//! system it is on.
//!
//! *Private* means that only this OS user can get in, and whoever administers the machine.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

use std::{
    fs::{File, OpenOptions},
    io,
    path::{MAIN_SEPARATOR, Path},
};

pub use system::{
    clock::thread_cpu_time,
    files::{FileId, create_private_file, create_private_folder, create_world_folder, rename_durably},
    signals::Signals,
    sockets::{LocalListener, connect_local, prepare_tcp_listener},
    terminal::{is_in_foreground, reset_terminal, suspend},
};
use tokio::io::{AsyncRead, AsyncWrite};

/// What a signal asks of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Stop,
    /// Windows has none.
    HangUp,
}

/// Either end of a local socket. On Windows it cannot be closed in one direction alone.
pub type LocalStream = Box<dyn Duplex>;

pub trait Duplex: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Duplex for T {}

/// Opens a file, having made it a private one if it was missing.
pub fn open_private_file(path: &Path, options: &OpenOptions) -> io::Result<File> {
    match create_private_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => Err(cause),
        _ => options.open(path),
    }
}

/// With `/` between its parts on every system, as the paths within a shard are written.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Windows takes `con.toml` and the like for devices, so such a name gets a `-` on every system.
pub fn portable_file_stem(stem: &str) -> String {
    let lower = stem.to_lowercase();
    let is_port = matches!(lower.strip_suffix(char::is_numeric), Some("com" | "lpt"));
    let is_device = is_port || matches!(lower.as_str(), "con" | "prn" | "aux" | "nul");
    if is_device { format!("{stem}-") } else { stem.to_owned() }
}

fn other_users_server() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "what listens there belongs to another user")
}
