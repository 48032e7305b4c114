//! Words for a character in another realm. They follow it if it sails, and a refusal comes back to the sender.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::accounts::Character;
use crate::{
    model::{Key, MobileId},
    protocol::{Failure, Message, Outcome, Text},
    rules::cluster::{self, Database, DatabaseResult, RealmMessage},
    world::World,
};

crate::messages! {
    REALM_DOWN("contact-realm-down") =
        "{ $player } is in { $realm }, which is down, and too much waits for it already.";
    WAITS_FOR_REALM("contact-waits-for-realm") = "{ $player } is in { $realm }, which is down. That will wait for it.";
    CAME_BACK("contact-came-back") = "What you sent to { $player } has come back. { $reason }";
    NOT_FOUND("contact-not-found") = "What you sent to { $player } has come back. No realm has that character.";
}

crate::cluster_kinds! { message Envelope<News>; }

/// Each voyage may take two. There is a limit because a restored realm may lack a character that the directory lists.
const MOST_FORWARDS: u8 = 16;
/// So that the journal of a realm that is down does not grow without end.
const MOST_WAITING: u64 = 10_000;

/// What an envelope can hold. Register it as `cluster_kinds! { message Envelope<Own>; }`.
pub trait Delivery: Serialize + DeserializeOwned {
    const KIND: &'static str;

    /// In the realm that holds the character. A refusal goes back to the sender.
    fn deliver(self, world: &mut World, to: MobileId) -> Outcome;
}

#[derive(Serialize, Deserialize)]
pub struct Envelope<T> {
    to: Key,
    /// The character who is told if it is not delivered.
    from: Option<Key>,
    forwards: u8,
    content: T,
}

/// Refuses while nothing should be sent to a character in another realm.
pub(super) fn check_reachable(world: &World, to: &Character) -> Outcome {
    cluster::check_up(world)?;
    match realm_that_is_down(world, to) {
        Some(realm) => {
            REALM_DOWN.with("player", &to.name).with("realm", &realm.name).when(realm.unread >= MOST_WAITING)
        }
        None => Ok(()),
    }
}

fn realm_that_is_down<'a>(world: &'a World, character: &Character) -> Option<&'a cluster::Realm> {
    let entry = cluster::character(world, &character.name)?;
    cluster::realm(world, &entry.realm).filter(|realm| !realm.is_up)
}

/// Sends a player's words, once `send_line` has let them through.
pub fn send_abroad(world: &mut World, from: MobileId, to: &Character, content: impl Delivery) -> Outcome {
    let sender = world.mobile(from)?.name.clone();
    send(world, Envelope { to: to.name.clone(), from: Some(sender), forwards: 0, content })?;
    if let Some(realm) = realm_that_is_down(world, to) {
        world.tell(from, WAITS_FOR_REALM.with("player", &to.name).with("realm", &realm.name));
    }
    Ok(())
}

/// Sends what no player waits for.
pub fn forward(world: &mut World, to: &Key, content: impl Delivery) -> Outcome {
    send(world, Envelope { to: to.clone(), from: None, forwards: 0, content })
}

/// As `World::tell_or_keep`, in whichever realm the character is.
pub fn send_news(world: &mut World, to: &Character, news: Message) -> Outcome {
    match to.here {
        Some(player) => world.tell_or_keep(player, news),
        None => forward(world, &to.name, News::Worded(news.text()))?,
    }
    Ok(())
}

fn send<T: Delivery>(world: &mut World, envelope: Envelope<T>) -> Outcome {
    cluster::send_to_character(world, &envelope.to, &envelope)
}

impl<T: Delivery> RealmMessage for Envelope<T> {
    const KIND: &'static str = T::KIND;

    fn receive(self, world: &mut World) -> Outcome {
        let news = match Character::named(world, &self.to).and_then(|character| character.here) {
            Some(player) => match self.content.deliver(world, player) {
                Err(Failure::Refused(why)) => CAME_BACK.with("player", &self.to).with("reason", why),
                outcome => return outcome,
            },
            None if self.forwards < MOST_FORWARDS => {
                return send(world, Envelope { forwards: self.forwards + 1, ..self });
            }
            None => NOT_FOUND.with("player", &self.to),
        };
        match &self.from {
            Some(sender) => forward(world, sender, News::Worded(news.text())),
            None => Ok(()),
        }
    }

    fn undeliverable(self, database: &mut Database) -> DatabaseResult {
        let Some(sender) = self.from else { return Ok(()) };
        let news = Envelope { to: sender, from: None, forwards: 0, content: News::NotFound(self.to) };
        database.post_to_character(&news.to, &news)
    }
}

#[derive(Serialize, Deserialize)]
enum News {
    Worded(Text),
    /// The database has no wording of its own.
    NotFound(Key),
}

impl Delivery for News {
    const KIND: &'static str = "contact-news";

    fn deliver(self, world: &mut World, to: MobileId) -> Outcome {
        let news = match self {
            News::Worded(text) => text.into(),
            News::NotFound(name) => NOT_FOUND.with("player", name),
        };
        world.tell_or_keep(to, news);
        Ok(())
    }
}
