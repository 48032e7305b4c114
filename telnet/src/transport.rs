//! Moves bytes between a socket and its terminal.

use std::{collections::VecDeque, io, time::Duration};

use bytes::BytesMut;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadHalf, WriteHalf},
    time::Instant,
};

use crate::terminal::{Heard, Terminal};

const READ_BYTES: usize = 2048;
/// Past this many lines that wait their turn, the socket is not read, and the client has to wait too.
const MOST_UNHANDLED: usize = 64;
/// Negotiation and blank lines make no commands, so reading has a rate of its own: 64 KiB or 1,000 lines a second.
const TIME_FOR_A_BYTE: Duration = Duration::from_micros(15);
const TIME_FOR_A_LINE: Duration = Duration::from_millis(1);
/// How far a client may get ahead of that rate.
const CREDIT: Duration = Duration::from_secs(2);
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(2);

pub trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

pub struct Transport<S> {
    reader: ReadHalf<S>,
    writer: WriteHalf<S>,
    /// TLS may hold back what it was given.
    needs_flush: bool,
    most_unsent: usize,
    /// When what has been read so far would have been read at the allowed rate.
    paid_until: Instant,
    pub terminal: Terminal,
    pub heard: VecDeque<Heard>,
    /// The client has sent all that it will, though it may still be reading.
    pub is_spent: bool,
}

impl<S: Stream> Transport<S> {
    pub fn new(stream: S, most_unsent: usize) -> Transport<S> {
        let (reader, writer) = tokio::io::split(stream);
        let (terminal, heard) = (Terminal::open(), VecDeque::new());
        Transport {
            reader,
            writer,
            needs_flush: false,
            paid_until: Instant::now(),
            most_unsent,
            terminal,
            heard,
            is_spent: false,
        }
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
                count = read(&mut self.reader, &mut bytes, self.paid_until), if !self.is_spent && self.heard.len() < MOST_UNHANDLED => {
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
        let heard = self.terminal.receive(bytes);
        let cost = TIME_FOR_A_BYTE * bytes.len() as u32 + TIME_FOR_A_LINE * heard.len() as u32;
        self.paid_until = self.paid_until.max(Instant::now()) + cost;
        self.heard.extend(heard);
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

/// A client that sends much lets the others have a turn first, and one that sends too much waits.
async fn read(reader: &mut (impl AsyncRead + Unpin), bytes: &mut [u8], paid_until: Instant) -> io::Result<usize> {
    let debt = paid_until.saturating_duration_since(Instant::now());
    if debt > CREDIT {
        tokio::time::sleep(debt - CREDIT).await;
    } else if debt > TIME_FOR_A_BYTE * READ_BYTES as u32 / 2 {
        tokio::task::yield_now().await;
    }
    reader.read(bytes).await
}

async fn send(writer: &mut (impl AsyncWrite + Unpin), unsent: &mut BytesMut) -> io::Result<()> {
    writer.write_all_buf(unsent).await?;
    writer.flush().await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn bytes_and_lines_that_make_no_command_are_paid_for() {
        let mut transport = Transport::new(tokio::io::duplex(1).0, 1024);
        let started = transport.paid_until;
        transport.take_in(&[b'\n'; READ_BYTES]);
        assert!(transport.paid_until > started + CREDIT);
    }
}
