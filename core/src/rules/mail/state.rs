//! What waits for each character.

use serde::{Deserialize, Serialize};

use crate::{
    messages::Text,
    model::{Key, MobileId, NamedTables, Time, TrackedMap, is_default},
};

/// The oldest news gives way past this many. It takes no room from players' letters, nor they from it.
const MAX_NEWS: usize = 50;
/// Minor news is counted apart, so that nobody can push out the rest with it.
const MAX_MINOR_NEWS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    /// `None` for news, which is told whole at the next login.
    pub(super) sender: Option<Sender>,
    pub(super) sent: Time,
    pub(super) text: Text,
    pub(super) is_read: bool,
    /// News that another player can cause at will, such as being made a friend.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_minor: bool,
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
        self.keep(player, Letter { sender: None, sent, text, is_read, is_minor: false }, MAX_NEWS);
    }

    /// For `contact::notify`, which is what rules call.
    pub fn keep_minor_news(&mut self, player: MobileId, sent: Time, text: Text) {
        self.keep(player, Letter { sender: None, sent, text, is_read: false, is_minor: true }, MAX_MINOR_NEWS);
    }

    fn keep(&mut self, player: MobileId, news: Letter, most: usize) {
        let letters = self.mailboxes.get_or_default(player);
        let is_alike = |letter: &Letter| letter.sender.is_none() && letter.is_minor == news.is_minor;
        if letters.iter().filter(|letter| is_alike(letter)).count() >= most
            && let Some(oldest) = letters.iter().position(is_alike)
        {
            letters.remove(oldest);
        }
        letters.push(news);
    }
}
