//! What waits for each character.

use serde::{Deserialize, Serialize};

use crate::{
    messages::Text,
    model::{Key, MobileId, NamedTables, Time, TrackedMap, is_default},
    rules::contact::state::Speaker,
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
    #[serde(flatten)]
    pub(super) speaker: Speaker,
    /// Whose share of the mailbox it takes, if another realm said so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) claimant: Option<Key>,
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

    /// Adds letters that have followed their reader from another realm. A restored realm may send some a second time.
    pub(super) fn merge(&mut self, player: MobileId, arriving: Vec<Letter>, most_letters: usize) {
        let held = self.mailboxes.remove(&player).unwrap_or_default();
        let is_held = |letter: &Letter| {
            letter.sender.is_some() && held.iter().any(|it| it.sender == letter.sender && it.text == letter.text)
        };
        let mut all: Vec<_> = arriving.into_iter().filter(|letter| !is_held(letter)).collect();
        all.extend(held);
        all.sort_by_key(|letter| letter.sent);
        let mut surplus = all.iter().filter(|letter| letter.sender.is_some()).count().saturating_sub(most_letters);
        for letter in all {
            match &letter.sender {
                None => {
                    let most = if letter.is_minor { MAX_MINOR_NEWS } else { MAX_NEWS };
                    self.keep(player, letter, most);
                }
                Some(_) if letter.is_read && surplus > 0 => surplus -= 1,
                Some(_) => self.mailboxes.get_or_default(player).push(letter),
            }
        }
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
