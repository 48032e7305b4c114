//! The game in words: the one narrator and the one text session that telnet, the consoles and playtests share.

mod ansi;
mod answers;
mod fights;
mod hall;
mod help;
mod journey;
mod line;
mod narrator;
mod options;
mod prose;
mod questions;
mod reader;
mod session;
mod shorthand;
mod tutor;
mod typing;
mod views;

pub use answers::{choose, read_value};
pub use hall::{Arrival, TextHall};
pub use help::own_commands;
pub use line::{Line, Span, Tone};
pub use options::{Options, Presentation, Size};
pub use prose::{full_name, tone_of, whereabouts, wounds};
pub use session::TextSession;
pub use views::{glyph, render};
