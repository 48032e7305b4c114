//! The signals that the program answers by itself.

use std::io;

use signal_hook::consts::SIGXFSZ;
use tokio::signal::unix::{self, SignalKind, signal};

use crate::Signal;

pub struct Signals {
    interrupt: unix::Signal,
    terminate: unix::Signal,
    quit: unix::Signal,
    hang_up: unix::Signal,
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

    pub async fn recv(&mut self) -> Signal {
        tokio::select! {
            _ = self.interrupt.recv() => Signal::Stop,
            _ = self.terminate.recv() => Signal::Stop,
            _ = self.quit.recv() => Signal::Stop,
            _ = self.hang_up.recv() => Signal::HangUp,
        }
    }
}
