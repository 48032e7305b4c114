//! Speaking aloud, and talking across the world.

mod aloud;
mod chat;
mod description;
pub mod keywords;
mod presence;
mod socials;
pub mod state;

pub use aloud::{carry, say, say_to, utter};
pub use chat::{say_on, send_tell};
pub use description::description_of;
pub use presence::{is_hidden_staff, rosters};

use super::{module::RuleModule, verb::Verb};
use crate::{
    model::MobileId,
    protocol::{Command, Outcome},
    world::{GameEvent, World},
};

pub struct SpeechRules;

impl RuleModule for SpeechRules {
    fn verbs(&self) -> Vec<&'static Verb> {
        [aloud::VERBS, chat::VERBS, socials::VERBS, description::VERBS].into_iter().flatten().collect()
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::Entered(_) | GameEvent::Leaving(_) => presence::announce_soon(world),
            GameEvent::ClusterUp => presence::announce(world, true),
            _ => {}
        }
        Ok(())
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        match command {
            Command::Say { text, manner, hue, keywords } => {
                Some(aloud::speak(world, player, text, *manner, *hue, keywords))
            }
            Command::Describe(text) => Some(description::write(world, player, text)),
            _ => None,
        }
    }

    fn understands(&self, _: &World, _: MobileId, line: &str) -> bool {
        keywords::is_game_word(line)
    }
}
