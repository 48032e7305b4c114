//! Printing above the line being typed, for the game's news and for the server's log.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

use rustyline::ExternalPrinter;

type Printer = Option<Box<dyn ExternalPrinter + Send>>;

/// A process has one terminal, and so one editor at most.
static PRINTER: Mutex<Printer> = Mutex::new(None);

fn printer() -> MutexGuard<'static, Printer> {
    PRINTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The printer is in use until this is dropped.
pub struct Installed;

pub fn install(editors: impl ExternalPrinter + Send + 'static) -> Installed {
    *printer() = Some(Box::new(editors));
    Installed
}

impl Drop for Installed {
    fn drop(&mut self) {
        *printer() = None;
    }
}

/// Returns whether there was an editor to print it.
pub fn print(text: &str) -> bool {
    printer().as_mut().is_some_and(|printer| printer.print(text.to_owned()).is_ok())
}

/// Standard error for a log that may share its terminal with the line console. Each write should be whole lines.
pub struct Stderr;

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_printed = io::stderr().is_terminal() && print(&String::from_utf8_lossy(bytes));
        if is_printed { Ok(bytes.len()) } else { io::stderr().write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
