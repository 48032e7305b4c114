//! The reading half of a connection.

use std::future::poll_fn;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;

use super::Ended;
use crate::wire::cipher::Cipher;
use crate::wire::opening::{self, Opening};
use crate::wire::{Dialect, FromClient, WireError};

const READ_SIZE: usize = 1024;

pub struct Inbound {
    pub dialect: Dialect,
    pub cipher: Cipher,
    reader: OwnedReadHalf,
    /// Decrypted. It never holds more than one read beyond an unfinished packet, whose length the framing limits.
    buffer: Vec<u8>,
    taken: usize,
}

impl Inbound {
    /// Reads the seed, and as much more as shows what the connection is.
    pub async fn open(reader: OwnedReadHalf) -> Result<(Inbound, Opening), Ended> {
        let mut inbound =
            Inbound { dialect: Dialect::default(), reader, cipher: Cipher::Plain, buffer: Vec::new(), taken: 0 };
        loop {
            inbound.fill().await?;
            if let Some(opening) = opening::recognise(&inbound.buffer)? {
                (inbound.taken, inbound.cipher) = (opening.length, opening.from_client.clone());
                inbound.cipher.apply(&mut inbound.buffer[opening.length..]);
                return Ok((inbound, opening));
            }
        }
    }

    /// Reads more bytes. A read that leaves room tells tokio that the socket is dry, which saves a second one.
    pub fn poll_fill(&mut self, context: &mut Context) -> Poll<Result<(), Ended>> {
        // No buffer is held while waiting, since it would have left the cache by the next packet.
        if self.taken > 0 {
            self.buffer = self.buffer.split_off(std::mem::take(&mut self.taken));
        }
        let mut space = [MaybeUninit::uninit(); READ_SIZE];
        let mut read = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.reader).poll_read(context, &mut read))?;
        self.cipher.apply(read.filled_mut());
        self.buffer.extend_from_slice(read.filled());
        Poll::Ready(if read.filled().is_empty() { Err(Ended::Left) } else { Ok(()) })
    }

    async fn fill(&mut self) -> Result<(), Ended> {
        poll_fn(|context| self.poll_fill(context)).await
    }

    /// The next packet, if all of it has been read.
    pub fn take(&mut self) -> Result<Option<FromClient>, WireError> {
        let mut rest = &self.buffer[self.taken..];
        let packet = FromClient::decode(&mut rest, self.dialect)?;
        self.taken = self.buffer.len() - rest.len();
        Ok(packet)
    }

    pub async fn next(&mut self) -> Result<FromClient, Ended> {
        loop {
            match self.take()? {
                Some(packet) => return Ok(packet),
                None => self.fill().await?,
            }
        }
    }
}
