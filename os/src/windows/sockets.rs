//! A local socket is a named pipe, and the file at its path holds the pipe's number.
//!
//! All users share the names of pipes. The number is random, so that nobody can take it first. Anybody can take it once
//! the server has gone, so a client checks whose the pipe is.

use std::{
    fs,
    io::{self, Write},
    net::SocketAddr,
    path::Path,
    time::{Duration, Instant},
};

use interprocess::os::windows::{
    named_pipe::{PipeListenerOptions, pipe_mode::Bytes, tokio::PipeListener},
    security_descriptor::SecurityDescriptor,
};
use socket2::SockRef;
use tokio::net::{
    TcpSocket,
    windows::named_pipe::{ClientOptions, NamedPipeClient},
};
use widestring::U16CString;

use super::access::{self, Owner, Reach};
use crate::{LocalStream, create_private_file, other_users_server};

const BUFFER_BYTES: u32 = 1 << 16;
/// A pipe is busy from when one client opens it until the server has accepted that one.
const ERROR_PIPE_BUSY: i32 = 231;
const BUSY_PAUSE: Duration = Duration::from_millis(20);
const BUSY_PATIENCE: Duration = Duration::from_secs(30);

pub struct LocalListener(PipeListener<Bytes, Bytes>);

impl LocalListener {
    /// The path must be in a private folder. Whatever is there is taken for a leftover.
    pub fn bind(path: &Path) -> io::Result<LocalListener> {
        let number = rand::random();
        let sddl = U16CString::from_str_truncate(access::private_sddl(Reach::Itself)?);
        let listener = PipeListenerOptions::new()
            .path(pipe_name(number))
            .security_descriptor(Some(SecurityDescriptor::deserialize(&sddl)?))
            .accept_remote(false)
            .input_buffer_size_hint(BUFFER_BYTES)
            .output_buffer_size_hint(BUFFER_BYTES)
            .create_tokio_duplex()?;
        fs::remove_file(path).ok();
        create_private_file(path)?.write_all(number.to_string().as_bytes())?;
        Ok(LocalListener(listener))
    }

    pub async fn accept(&self) -> io::Result<LocalStream> {
        Ok(Box::new(self.0.accept().await?))
    }
}

/// Another user's server is refused before anything is sent to it.
pub async fn connect_local(path: &Path) -> io::Result<LocalStream> {
    let number = fs::read_to_string(path)?.parse().map_err(|_| io::ErrorKind::NotFound)?;
    let pipe = open_pipe(&pipe_name(number)).await?;
    if Owner::of_pipe(&pipe)? == Owner::Stranger {
        return Err(other_users_server());
    }
    Ok(Box::new(pipe))
}

/// Tokio opens it so that the server cannot act as the client's user.
async fn open_pipe(name: &str) -> io::Result<NamedPipeClient> {
    let deadline = Instant::now() + BUSY_PATIENCE;
    loop {
        match ClientOptions::new().open(name) {
            Err(cause) if cause.raw_os_error() == Some(ERROR_PIPE_BUSY) && Instant::now() < deadline => {
                tokio::time::sleep(BUSY_PAUSE).await;
            }
            outcome => return outcome,
        }
    }
}

fn pipe_name(number: u128) -> String {
    format!(r"\\.\pipe\liegeward-{number}")
}

/// `[::]` takes IPv4 too, as on Unix. `SO_REUSEADDR` is left off: here it would let two servers share a port.
pub fn prepare_tcp_listener(socket: &TcpSocket, address: SocketAddr) -> io::Result<()> {
    if address.is_ipv6() {
        SockRef::from(socket).set_only_v6(false)?;
    }
    Ok(())
}
