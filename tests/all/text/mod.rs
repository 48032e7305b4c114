//! The narrator and the text session.

mod answering;
mod crowds;
mod help;
mod narration;
mod typing;
mod walking_up;
mod walks;
mod wording;
