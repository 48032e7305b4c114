//! A mailbox follows its character to another realm.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{reading, state::Letter};
use crate::{
    model::{MobileId, Time},
    protocol::Outcome,
    rules::contact::{self, Delivery, Envelope},
    world::World,
};

crate::cluster_kinds! { message Envelope<Letters>; }

/// So that even the longest fit in one request.
const LETTERS_AT_ONCE: usize = 50;

#[derive(Serialize, Deserialize)]
struct Letters {
    /// Each with its age, since the realms' clocks differ.
    letters: Vec<(Letter, Duration)>,
    is_last_part: bool,
}

/// Sends on the letters of a character who has left.
pub(super) fn follow(world: &mut World, player: MobileId) -> Outcome {
    if !world.is_abroad(player) {
        return Ok(());
    }
    let name = world.mobile(player)?.name.clone();
    let mailbox = world.tables.mail.mailboxes.remove(&player).unwrap_or_default();
    let mut parts = mailbox.chunks(LETTERS_AT_ONCE).peekable();
    while let Some(part) = parts.next() {
        let letters = part.iter().map(|letter| (letter.clone(), world.now().since(letter.sent))).collect();
        contact::forward(world, &name, Letters { letters, is_last_part: parts.peek().is_none() })?;
    }
    Ok(())
}

impl Delivery for Letters {
    const KIND: &'static str = "mail-letters";

    fn deliver(self, world: &mut World, to: MobileId) -> Outcome {
        let now = world.now();
        let letters = self.letters.into_iter();
        let dated = letters.map(|(it, age)| Letter { sent: Time(now.0.saturating_sub(age.as_millis() as u64)), ..it });
        let most = world.settings().ultima.social.letters.0 as usize;
        world.tables.mail.merge(to, dated.collect(), most);
        if self.is_last_part && world.is_connected(to) {
            reading::deliver(world, to);
        }
        Ok(())
    }
}
