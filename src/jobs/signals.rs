//! The signals that the program answers by itself.

use std::io;

use tokio::signal::unix::{Signal, SignalKind, signal};

const SIGXFSZ: i32 = 25;

#[derive(PartialEq)]
pub enum Sign {
    Stop,
    HangUp,
}

pub struct Signals {
    interrupt: Signal,
    terminate: Signal,
    quit: Signal,
    hang_up: Signal,
}

impl Signals {
    pub fn listen() -> io::Result<Signals> {
        // Left alone, a limit on the size of files would end the process instead of failing the write.
        drop(signal(SignalKind::from_raw(SIGXFSZ))?);
        Ok(Signals {
            interrupt: signal(SignalKind::interrupt())?,
            terminate: signal(SignalKind::terminate())?,
            quit: signal(SignalKind::quit())?,
            hang_up: signal(SignalKind::hangup())?,
        })
    }

    pub async fn next(&mut self) -> Sign {
        tokio::select! {
            _ = self.interrupt.recv() => Sign::Stop,
            _ = self.terminate.recv() => Sign::Stop,
            _ = self.quit.recv() => Sign::Stop,
            _ = self.hang_up.recv() => Sign::HangUp,
        }
    }
}
