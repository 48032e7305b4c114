//! The line console: an editor on a terminal, and plain text anywhere else.

mod editor;
mod piped;
mod printer;

pub(crate) use editor::edit;
pub(crate) use piped::pipe;
pub use printer::Stderr;
