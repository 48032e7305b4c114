//! Job control.

use std::{io, process::Command};

use rustix::{process::getpgrp, termios::tcgetpgrp};

/// A job in the background that read its terminal would be suspended.
pub fn is_in_foreground() -> bool {
    tcgetpgrp(io::stdin()) == Ok(getpgrp())
}

/// Stops the program as Ctrl+Z does, and returns when it is continued.
pub fn suspend() -> io::Result<()> {
    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)
}

/// Brings back echo and line editing, whoever turned them off.
pub fn reset_terminal() {
    Command::new("stty").arg("sane").status().ok();
}
