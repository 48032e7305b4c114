//! Moves bytes between a socket and its terminal.

use std::{collections::VecDeque, io, time::Duration};

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadHalf, WriteHalf};

use crate::terminal::{Heard, Terminal};

const READ_BYTES: usize = 2048;
/// Past this many lines that wait their turn, the socket is not read, and the client has to wait too.
const MOST_UNHANDLED: usize = 64;
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(2);

pub trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

pub struct Link<S> {
    reader: ReadHalf<S>,
    writer: WriteHalf<S>,
    /// TLS may hold back what it was given.
    needs_flush: bool,
    most_unsent: usize,
    pub terminal: Terminal,
    pub heard: VecDeque<Heard>,
    /// The client has sent all that it will, though it may still be reading.
    pub is_spent: bool,
}

impl<S: Stream> Link<S> {
    pub fn new(stream: S, most_unsent: usize) -> Link<S> {
        let (reader, writer) = tokio::io::split(stream);
        let (terminal, heard) = (Terminal::open(), VecDeque::new());
        Link { reader, writer, needs_flush: false, most_unsent, terminal, heard, is_spent: false }
    }

    /// Writes all that is unsent, and waits until something has been read. It is safe to cancel.
    pub async fn exchange(&mut self) -> io::Result<()> {
        let mut bytes = [0; READ_BYTES];
        loop {
            let unsent = self.terminal.unsent();
            if unsent.len() > self.most_unsent {
                return Err(io::Error::other("the client has stopped reading"));
            }
            self.needs_flush |= !unsent.is_empty();
            tokio::select! {
                biased;
                sent = send(&mut self.writer, unsent), if self.needs_flush => {
                    sent?;
                    self.needs_flush = false;
                }
                count = self.reader.read(&mut bytes), if !self.is_spent && self.heard.len() < MOST_UNHANDLED => {
                    self.take_in(&bytes[..count?]);
                    return Ok(());
                }
                else => std::future::pending().await,
            }
        }
    }

    fn take_in(&mut self, bytes: &[u8]) {
        self.is_spent = bytes.is_empty();
        if self.is_spent {
            self.heard.extend(self.terminal.end_of_input());
        }
        self.heard.extend(self.terminal.receive(bytes));
    }

    pub async fn close(mut self) {
        self.terminal.close();
        let goodbye = async {
            send(&mut self.writer, self.terminal.unsent()).await?;
            self.writer.shutdown().await?;
            // Closing over unread input resets the connection, and the client may then lose our last words.
            tokio::io::copy(&mut (&mut self.reader).take(1 << 20), &mut tokio::io::sink()).await
        };
        tokio::time::timeout(TIME_TO_SAY_GOODBYE, goodbye).await.ok();
    }
}

async fn send(writer: &mut (impl AsyncWrite + Unpin), unsent: &mut BytesMut) -> io::Result<()> {
    writer.write_all_buf(unsent).await?;
    writer.flush().await
}
