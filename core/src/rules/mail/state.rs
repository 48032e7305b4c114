//! What waits for each character.

use serde::{Deserialize, Serialize};

use crate::{
    messages::Text,
    model::{Key, MobileId, NamedTables, Time, TrackedMap},
};

/// The oldest news gives way past this many. It takes no room from players' letters, nor they from it.
const MAX_NEWS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    /// `None` for news, which is told whole at the next login.
    pub(super) sender: Option<Sender>,
    pub(super) sent: Time,
    pub(super) text: Text,
    pub(super) is_read: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sender {
    pub(super) character: MobileId,
    pub(super) name: Key,
    pub(super) account: Key,
    /// A tell is told whole at the next login, and a letter only announced.
    pub(super) is_tell: bool,
}

#[derive(Default)]
pub struct Tables {
    /// Oldest first.
    pub(super) mailboxes: TrackedMap<MobileId, Vec<Letter>>,
}

impl Tables {
    pub fn named(&mut self) -> NamedTables<'_> {
        vec![("mailboxes", &mut self.mailboxes)]
    }

    /// For `World::tell_or_keep`, which is what rules call.
    pub fn keep_news(&mut self, player: MobileId, sent: Time, text: Text, is_read: bool) {
        let letters = self.mailboxes.get_or_default(player);
        let is_news = |letter: &Letter| letter.sender.is_none();
        if letters.iter().filter(|letter| is_news(letter)).count() >= MAX_NEWS
            && let Some(oldest) = letters.iter().position(is_news)
        {
            letters.remove(oldest);
        }
        letters.push(Letter { sender: None, sent, text, is_read });
    }
}
