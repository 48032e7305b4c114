//! Mail: letters, tells and news that wait for a character. Rules send news with `World::tell_or_keep`.

mod following;
mod reading;
mod sending;
pub mod state;

pub use reading::deliver;
pub use sending::{Writer, keep_tell, keep_tell_from_abroad};

use super::{
    module::RuleModule,
    verb::{HelpTopic, Verb, VerbInput},
};
use crate::{
    model::MobileId,
    protocol::Outcome,
    world::{GameEvent, World},
};

pub struct Mail;

impl RuleModule for Mail {
    fn verbs(&self) -> Vec<&'static Verb> {
        VERBS.iter().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::Removed(mobile) => drop(world.tables.mail.mailboxes.remove(&mobile.id)),
            GameEvent::NewsForAbroad(player) => following::follow(world, *player)?,
            GameEvent::DirectoryChanged(name) => {
                if let Some(player) = world.character_named(name) {
                    following::follow(world, player)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        for &owner in world.tables.mail.mailboxes.keys() {
            if world.player(owner).is_err() {
                faults.push(format!("there is a mailbox for {owner}, which is no character"));
            }
        }
    }
}

static VERBS: &[Verb] = &[HelpTopic::SPEAK.verb(
    &["mail"],
    "mail | mail N | mail NAME [TEXT] | mail delete N | mail delete all",
    "Lists your letters and news, reads one, writes to a player who may be offline, or throws letters away.",
    mail,
)];

fn mail(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        return reading::list(world, player);
    }
    let is_number = |words: VerbInput| words.text.starts_with(|first: char| first.is_ascii_digit());
    let (first, rest) = words.first()?;
    if is_number(first) {
        reading::read(world, player, words.number()?)
    } else if first.is("read") && is_number(rest) {
        reading::read(world, player, rest.number()?)
    } else if first.is("delete") && rest.is("all") {
        reading::delete_all(world, player)
    } else if first.is("delete") && is_number(rest) {
        reading::delete(world, player, rest.number()?)
    } else {
        sending::write(world, player, words)
    }
}
