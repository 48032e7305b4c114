//! What waits to go to a client. A console never waits for it, so that it goes on reading what the world sends.

use std::io;

use bytes::BytesMut;
use tokio::io::{AsyncWrite, AsyncWriteExt};

pub struct Output<W> {
    writer: W,
    unsent: BytesMut,
    most_unsent: usize,
}

impl<W: AsyncWrite + Unpin> Output<W> {
    pub fn new(writer: W, most_unsent: usize) -> Output<W> {
        Output { writer, unsent: BytesMut::new(), most_unsent }
    }

    pub fn push(&mut self, text: &str) {
        self.unsent.extend_from_slice(text.as_bytes());
    }

    pub fn is_empty(&self) -> bool {
        self.unsent.is_empty()
    }

    /// For a console that cannot leave anything out.
    pub fn check_backlog(&self) -> io::Result<()> {
        if self.unsent.len() > self.most_unsent {
            return Err(io::Error::other("the client has stopped reading"));
        }
        Ok(())
    }

    /// It is safe to cancel.
    pub async fn send_all(&mut self) -> io::Result<()> {
        self.writer.write_all_buf(&mut self.unsent).await?;
        // The room that a whole screen took is not kept.
        self.unsent = BytesMut::new();
        Ok(())
    }
}
