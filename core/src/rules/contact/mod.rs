//! Who may address whom. Every way in which one player reaches another goes through here.
//!
//! | To | Call |
//! |---|---|
//! | Ask whether one may address another | [`may_address`] |
//! | Send a player's words to one, or to many | [`send_line`]; [`publish_line`] and [`listeners`] |
//! | Reach a character in another realm | [`send_line`] and [`send_abroad`]; there, [`receive_line`] |
//! | Tell someone what a player did for them | [`notify`] |
//! | Tell those nearby what a player did | [`tell_bystanders`]; one who is away, [`tell_of_deed`] |
//! | Ask for someone's consent | [`offers::make`] |

mod accounts;
mod forwarding;
mod ignoring;
mod lines;
mod muting;
pub mod offers;
mod restrictions;
pub mod state;

pub use accounts::{Character, addressee, speaker, vouch_for};
pub use forwarding::{Delivery, Envelope, forward, send_abroad, send_news};
pub use ignoring::{ignores, ignores_speaker, is_ignored_by_anyone, listeners};
pub use lines::{
    DEED_COST, bystanders, clean_words, count_line, may_address, may_write_to, notify, publish_line, receive_line,
    recent_lines, send_line, tell_bystanders, tell_of_deed,
};
pub use muting::{is_muted, may_speak};
pub use restrictions::share;

use super::{module::RuleModule, verb::Verb};
use crate::{
    protocol::Outcome,
    world::{GameEvent, World},
};

pub struct Contact;

impl RuleModule for Contact {
    fn verbs(&self) -> Vec<&'static Verb> {
        ignoring::VERBS.iter().chain(muting::VERBS).collect()
    }

    fn start(&self, world: &mut World) {
        ignoring::build_index(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::Leaving(player) => offers::decline_where(world, player, |_, _| true),
            GameEvent::ClusterUp => restrictions::catch_up(world)?,
            GameEvent::ClusterLeft => restrictions::stop_sharing(world),
            _ => {}
        }
        Ok(())
    }
}
