//! Moves bytes between a socket and its terminal.

use std::{collections::VecDeque, io, rc::Rc, time::Duration};

use bytes::BytesMut;
use liegeward_core::host::{Limiter, RateLimitedInput};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadHalf, WriteHalf};

use crate::terminal::{Heard, Terminal};

const READ_BYTES: usize = 2048;
/// Past this many lines that wait their turn, the socket is not read, and the client has to wait too.
const MOST_UNHANDLED: usize = 64;
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(2);

/// A socket, with or without TLS.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

pub struct Transport {
    reader: ReadHalf<Box<dyn Stream>>,
    writer: WriteHalf<Box<dyn Stream>>,
    /// TLS may hold back what it was given.
    needs_flush: bool,
    most_unsent: usize,
    limiter: Rc<Limiter>,
    pub terminal: Terminal,
    pub heard: VecDeque<Heard>,
    /// The client has sent all that it will, though it may still be reading.
    pub is_spent: bool,
}

impl Transport {
    pub fn new(stream: Box<dyn Stream>, most_unsent: usize, limiter: Rc<Limiter>) -> Transport {
        let (reader, writer) = tokio::io::split(stream);
        let (terminal, heard) = (Terminal::open(), VecDeque::new());
        Transport { reader, writer, needs_flush: false, limiter, most_unsent, terminal, heard, is_spent: false }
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
            let wants_more = !self.is_spent && self.heard.len() < MOST_UNHANDLED;
            tokio::select! {
                biased;
                sent = send(&mut self.writer, unsent), if self.needs_flush => {
                    sent?;
                    self.needs_flush = false;
                }
                count = read(&mut self.reader, &mut bytes, &self.limiter), if wants_more => {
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
        self.limiter.count(RateLimitedInput::Bytes(bytes.len() as u32));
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

async fn read(reader: &mut (impl AsyncRead + Unpin), bytes: &mut [u8], limiter: &Limiter) -> io::Result<usize> {
    limiter.wait_until_allowed().await;
    reader.read(bytes).await
}

async fn send(writer: &mut (impl AsyncWrite + Unpin), unsent: &mut BytesMut) -> io::Result<()> {
    writer.write_all_buf(unsent).await?;
    writer.flush().await
}
