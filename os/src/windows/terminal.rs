//! A Windows console has no job control.

use std::io;

pub fn is_in_foreground() -> bool {
    true
}

pub fn suspend() -> io::Result<()> {
    Ok(())
}

/// Brings back echo and line editing, whoever turned them off.
pub fn reset_terminal() {
    crossterm::terminal::disable_raw_mode().ok();
}
