//! The console events that stop the program. After the last two, Windows waits about five seconds for it.

use std::io;

use tokio::signal::windows::{self, CtrlBreak, CtrlC, CtrlClose, CtrlShutdown};

use crate::Signal;

pub struct Signals {
    ctrl_c: CtrlC,
    ctrl_break: CtrlBreak,
    window_closed: CtrlClose,
    system_stops: CtrlShutdown,
}

impl Signals {
    pub fn listen() -> io::Result<Signals> {
        Ok(Signals {
            ctrl_c: windows::ctrl_c()?,
            ctrl_break: windows::ctrl_break()?,
            window_closed: windows::ctrl_close()?,
            system_stops: windows::ctrl_shutdown()?,
        })
    }

    pub async fn recv(&mut self) -> Signal {
        tokio::select! {
            _ = self.ctrl_c.recv() => Signal::Stop,
            _ = self.ctrl_break.recv() => Signal::Stop,
            _ = self.window_closed.recv() => Signal::Stop,
            _ = self.system_stops.recv() => Signal::Stop,
        }
    }
}
