//! Writes to many sockets at once. On Linux that takes one system call, which costs a tenth less than one for each.

#[cfg(target_os = "linux")]
mod ring;

use std::io;

use rustix::{
    fd::AsFd,
    net::{SendFlags, send},
};
use tokio::net::TcpStream;

/// Bytes for a socket. It takes as many as it has room for, and never waits.
pub struct SocketWrite<'a> {
    pub socket: &'a TcpStream,
    pub bytes: &'a [u8],
}

impl SocketWrite<'_> {
    /// How many bytes were taken. This goes past tokio, whose note of the socket's room costs more to fetch than it saves.
    pub fn send(&self) -> io::Result<usize> {
        Ok(send(self.socket.as_fd(), self.bytes, SendFlags::empty())?)
    }
}

pub struct BatchSender {
    /// `None` where the kernel is too old for one, or forbids it, as Docker does.
    #[cfg(target_os = "linux")]
    ring: Option<ring::Ring>,
}

impl BatchSender {
    /// The most writes in one batch. They take about two milliseconds.
    pub const MOST_WRITES: usize = 256;

    pub fn open() -> BatchSender {
        BatchSender {
            #[cfg(target_os = "linux")]
            ring: ring::Ring::open(),
        }
    }

    /// The result of each write, in their order.
    pub fn send(&mut self, writes: &[SocketWrite]) -> Vec<io::Result<usize>> {
        let mut results = self.send_together(writes);
        results.extend(writes[results.len()..].iter().map(SocketWrite::send));
        results
    }

    /// The results of as many of the first writes as could be made in one call.
    #[cfg(target_os = "linux")]
    fn send_together(&mut self, writes: &[SocketWrite]) -> Vec<io::Result<usize>> {
        let mut results = Vec::with_capacity(writes.len());
        if writes.len() > 1 {
            self.ring = self.ring.take().and_then(|ring| ring.send(writes, &mut results));
        }
        results
    }

    #[cfg(not(target_os = "linux"))]
    fn send_together(&mut self, _: &[SocketWrite]) -> Vec<io::Result<usize>> {
        Vec::new()
    }
}
