//! The reading half of a connection.

use tokio::io::AsyncReadExt;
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

    /// Waits for more bytes. A read that leaves room tells tokio that the socket is dry, which saves a second one.
    pub async fn fill(&mut self) -> Result<(), Ended> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        self.buffer.reserve(READ_SIZE);
        let before = self.buffer.len();
        if self.reader.read_buf(&mut self.buffer).await? == 0 {
            return Err(Ended::Left);
        }
        self.cipher.apply(&mut self.buffer[before..]);
        Ok(())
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
