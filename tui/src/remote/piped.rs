//! The line console for a client with no terminal, and the running of one command.

use std::io;

use liegeward_core::text::Tone;
use tokio::{
    io::{AsyncWrite, AsyncWriteExt},
    time::timeout,
};

use super::{Client, Ending, TIME_TO_SAY_GOODBYE, session_gone};
use crate::link::{ConsoleEnd, Progress, Request, Update};

/// More than the game takes, so a line that is cut here is refused there as too long.
const MAX_LINE_BYTES: usize = 1 << 14;

#[derive(Default)]
pub struct LineDecoder {
    unfinished: Vec<u8>,
}

impl LineDecoder {
    /// The bytes may be cut anywhere.
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<String> {
        let mut lines = Vec::new();
        for &byte in bytes {
            if byte == b'\n' {
                lines.push(self.take_line());
            } else if self.unfinished.len() < MAX_LINE_BYTES {
                self.unfinished.push(byte);
            }
        }
        lines
    }

    /// The last line may lack its end.
    pub fn end_of_input(&mut self) -> Option<String> {
        (!self.unfinished.is_empty()).then(|| self.take_line())
    }

    fn take_line(&mut self) -> String {
        let line = std::mem::take(&mut self.unfinished);
        String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line)).into_owned()
    }
}

impl<W: AsyncWrite + Unpin> Client<W> {
    /// Until the input has ended and all of it has run. Lines go ahead as they come, so that `halt` can end a walk.
    pub async fn pipe(&mut self, mut end: ConsoleEnd) -> io::Result<Ending> {
        let (mut decoder, mut requests, mut sent) = (LineDecoder::default(), Vec::new(), 0);
        let (mut progress, mut is_input_over) = (None::<Progress>, false);
        while !(is_input_over && progress.as_ref().is_some_and(|progress| progress.has_finished(sent))) {
            self.output.check_backlog()?;
            end.offer(&mut requests);
            tokio::select! {
                bytes = self.keyboard.bytes(), if requests.is_empty() && !is_input_over => {
                    is_input_over = bytes.is_none();
                    let lines = match bytes {
                        Some(bytes) => decoder.decode(&bytes),
                        None => Vec::from_iter(decoder.end_of_input()),
                    };
                    sent += lines.len() as u64;
                    requests.extend(lines.into_iter().map(Request::Line));
                }
                updates = end.receiver.recv() => {
                    for update in updates.ok_or_else(session_gone)? {
                        match update {
                            Update::Line(line) => self.output.push(&self.plain_text(&line)),
                            Update::Progress(newest) => progress = Some(newest),
                            Update::Ended => return Ok(Ending::Left),
                            _ => {}
                        }
                    }
                }
                written = self.output.send_all(), if !self.output.is_empty() => written?,
                _ = end.sender.reserve(), if !requests.is_empty() => {}
            }
        }
        Ok(Ending::Left)
    }

    /// Runs a line to its end. What the player is told on coming in, such as mail, is no part of its answer.
    pub async fn run_command(
        &mut self,
        mut end: ConsoleEnd,
        command: String,
        mut aside: impl AsyncWrite + Unpin,
    ) -> io::Result<Ending> {
        self.keyboard.ignore();
        let mut greeting = String::new();
        for update in end.receiver.recv().await.ok_or_else(session_gone)? {
            if let Update::Line(line) = update {
                greeting += &self.plain_text(&line);
            }
        }
        timeout(TIME_TO_SAY_GOODBYE, aside.write_all(greeting.as_bytes())).await??;
        end.offer(&mut vec![Request::Line(command)]);
        let mut ending = Ending::Left;
        loop {
            self.output.check_backlog()?;
            tokio::select! {
                updates = end.receiver.recv() => {
                    for update in updates.ok_or_else(session_gone)? {
                        match update {
                            Update::Line(line) => {
                                if line.spans.iter().any(|span| span.tone == Tone::Failure) {
                                    ending = Ending::Refused;
                                }
                                self.output.push(&self.plain_text(&line));
                            }
                            Update::Progress(progress) if progress.has_finished(1) => return Ok(ending),
                            Update::Ended => return Ok(ending),
                            _ => {}
                        }
                    }
                }
                written = self.output.send_all(), if !self.output.is_empty() => written?,
            }
        }
    }
}
