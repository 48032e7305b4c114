//! The game in words: the one narrator and the one text session that telnet, the consoles and playtests share.

mod ansi;
mod answers;
mod fights;
mod frontend;
mod help;
mod journey;
mod layout;
mod line;
mod login;
mod narrator;
mod options;
mod player;
mod presentation;
mod prompt;
mod prose;
mod questions;
mod session;
mod sessions;
mod shorthand;
mod tutor;
mod typing;
mod views;

pub use answers::{GREYED_OUT, choose, gets_past_a_question, read_value};
pub use frontend::TextFrontend;
pub use help::{help_topics, own_commands};
pub use layout::{Layout, SharedLine};
pub use line::{Line, Span, Tone};
pub use login::LoginRequest;
pub use options::{Options, WindowSize};
pub use player::JoinOptions;
pub use presentation::DisplayOptions;
pub use prose::{all_of, full_name, offered};
pub use session::{IDLE, TextSession};
pub use shorthand::verb_of;
pub use views::render;
