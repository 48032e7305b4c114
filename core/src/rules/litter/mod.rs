//! Furniture does not decay. So that the world stays bounded and passable, each account leaves only so much standing,
//! none of it is in others' way, and what nobody uses is cleared away in the end.

mod clearing;
mod decoys;
mod obstruction;
mod owners;
pub mod state;

pub use obstruction::check_passages;
pub use owners::owner;

use super::module::RuleModule;
use crate::{
    model::{EntityId, ItemId, ItemPlace, MobileId, Position},
    protocol::{Command, Destination, Outcome},
    world::{GameEvent, ItemAccess, StoredTimer, World},
};

pub struct Litter;

impl RuleModule for Litter {
    fn timers(&self) -> &'static [StoredTimer] {
        &[clearing::FIRST_CHECK, clearing::LAST_CHECK]
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::ItemMoved { item, .. } => {
                owners::forget(world, item);
                obstruction::strip_padlocks(world, item)?;
                clearing::restart(world, item)?;
            }
            GameEvent::ItemRemoved(ref item) => owners::forget(world, item.id),
            GameEvent::Took { player, item, from } => {
                owners::put_down(world, player, item);
                owners::used(world, player, item);
                if let ItemPlace::Inside(container, _) = from {
                    owners::used(world, player, container);
                }
            }
            GameEvent::Poured { player, into } => owners::used(world, player, into),
            _ => {}
        }
        Ok(())
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        let Command::Move { item, to, .. } = *command else { return Ok(()) };
        match to {
            Destination::Ground(at) => {
                let at = Position { facet: world.position_of(player)?.facet, ..at };
                obstruction::may_put_down(world, player, world.item(item)?, at)
            }
            Destination::Mobile(receiver) | Destination::Wear(receiver) => {
                owners::may_hand_over(world, player, item, receiver)
            }
            Destination::Item(..) => Ok(()),
        }
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        let allowed = match need {
            ItemAccess::Fill => decoys::may_fill(world, player, item),
            ItemAccess::Take => owners::may_take(world, player, item),
            ItemAccess::Use | ItemAccess::Carve => Ok(()),
        };
        allowed.err().map(Err)
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        owners::used(world, player, thing.item()?);
        None
    }
}
