//! The narrator and the text session.

mod answering;
mod crowds;
mod help;
mod narration;
mod typing;
mod walks;
mod wording;
