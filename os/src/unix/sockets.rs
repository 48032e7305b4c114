//! A local socket is a Unix socket.

use std::{
    fs::{self, File, Permissions},
    io,
    net::SocketAddr,
    os::{fd::AsRawFd, unix::fs::PermissionsExt},
    path::{Path, PathBuf},
};

use tokio::net::{TcpSocket, UnixListener, UnixStream};

use crate::{LocalStream, other_users_server};

/// The shortest limit that a system puts on the path of a socket.
const MAX_PATH_BYTES: usize = 103;

pub struct LocalListener(UnixListener);

impl LocalListener {
    /// The path must be in a private folder. Whatever is there is taken for a leftover.
    pub fn bind(path: &Path) -> io::Result<LocalListener> {
        fs::remove_file(path).ok();
        let address = Address::of(path)?;
        let listener = UnixListener::bind(&address.path)?;
        fs::set_permissions(path, Permissions::from_mode(0o600))?;
        Ok(LocalListener(listener))
    }

    pub async fn accept(&self) -> io::Result<LocalStream> {
        let (stream, _) = self.0.accept().await?;
        Ok(Box::new(stream))
    }
}

/// Another user's server is refused before anything is sent to it. Root may reach any.
pub async fn connect_local(path: &Path) -> io::Result<LocalStream> {
    let address = Address::of(path)?;
    let stream = UnixStream::connect(&address.path).await?;
    let user = rustix::process::geteuid();
    if !user.is_root() && stream.peer_cred()?.uid() != user.as_raw() {
        return Err(other_users_server());
    }
    Ok(Box::new(stream))
}

/// On Linux, a folder that lies too deep for a socket is reached through its open handle.
struct Address {
    path: PathBuf,
    _folder: Option<File>,
}

impl Address {
    fn of(path: &Path) -> io::Result<Address> {
        if !cfg!(target_os = "linux") || path.as_os_str().len() <= MAX_PATH_BYTES {
            return Ok(Address { path: path.to_owned(), _folder: None });
        }
        let folder = File::open(path.with_file_name("."))?;
        let handle = PathBuf::from(format!("/proc/self/fd/{}", folder.as_raw_fd()));
        Ok(Address { path: handle.join(path.file_name().unwrap_or_default()), _folder: Some(folder) })
    }
}

/// So that a restarted server gets its port at once.
pub fn prepare_tcp_listener(socket: &TcpSocket, _address: SocketAddr) -> io::Result<()> {
    socket.set_reuseaddr(true)
}
