//! Salaries and rents of a character who is in another realm.
//!
//! A money transfer brings the gold into the character's bank here. Once it has come, or is known to be lacking,
//! `GameEvent::DueCollected` has the servant or the lease charge that bank as usual. Silence decides nothing.

mod collecting;
pub mod state;
mod transfers;

pub use collecting::collect;

use super::module::RuleModule;
use crate::{
    protocol::Outcome,
    world::{GameEvent, World},
};

pub struct Dues;

impl RuleModule for Dues {
    fn start(&self, world: &mut World) {
        collecting::resume(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match event {
            GameEvent::ClusterUp => collecting::resume(world),
            GameEvent::ClusterLeft => collecting::forget_all(world),
            _ => {}
        }
        Ok(())
    }
}
