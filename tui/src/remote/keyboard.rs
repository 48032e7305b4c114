//! A client's input as it arrives, and the wait that tells the Esc key from the start of a sequence.

use std::time::Duration;

use crossterm::event::Event;
use tokio::{
    sync::mpsc,
    time::{Instant, timeout_at},
};

use super::{Input, KeyDecoder, window};

/// A terminal writes a sequence at once, so its parts are seldom further apart than this.
const SEQUENCE_TIME: Duration = Duration::from_millis(100);

pub struct Keyboard {
    input: mpsc::Receiver<Input>,
    decoder: KeyDecoder,
    heard_at: Instant,
}

impl Keyboard {
    pub fn new(input: mpsc::Receiver<Input>) -> Keyboard {
        Keyboard { input, decoder: KeyDecoder::default(), heard_at: Instant::now() }
    }

    /// `None` at the end of the input. It is safe to cancel.
    pub async fn events(&mut self) -> Option<Vec<Event>> {
        let input = if self.decoder.is_in_a_sequence() {
            match timeout_at(self.heard_at + SEQUENCE_TIME, self.input.recv()).await {
                Ok(input) => input,
                Err(_) => return Some(Vec::from_iter(self.decoder.give_up())),
            }
        } else {
            self.input.recv().await
        };
        self.heard_at = Instant::now();
        Some(match input? {
            Input::Bytes(bytes) => self.decoder.decode(&bytes),
            Input::Resize { columns, rows } => {
                Vec::from_iter(window(columns, rows).map(|size| Event::Resize(size.width, size.height)))
            }
        })
    }

    /// Whatever comes from now on is thrown away, and holds nothing up.
    pub fn ignore(&mut self) {
        self.input.close();
    }

    /// For a client that has no terminal. It is safe to cancel.
    pub async fn bytes(&mut self) -> Option<Vec<u8>> {
        loop {
            if let Input::Bytes(bytes) = self.input.recv().await? {
                return Some(bytes);
            }
        }
    }
}
