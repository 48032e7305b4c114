//! The narrator and the text session.

mod answering;
mod help;
mod narration;
mod typing;
