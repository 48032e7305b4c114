//! Things: carrying, paying, making and trading them.

mod handling;
pub mod money;
mod transfer;

pub use transfer::{carried, count, give, restack, room_for, take, transfer};

use super::subject::{Need, Subject};
use crate::{
    model::{EntityId, ItemId, MobileId},
    protocol::{Command, Outcome, Status},
    world::World,
};

pub struct Goods;

impl Subject for Goods {
    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        Some(match *command {
            Command::Lift { item, amount } => handling::lift(world, player, item, amount),
            Command::Move { item, amount, to } => handling::move_to(world, player, item, amount, to),
            _ => return None,
        })
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: Need) -> Option<Outcome> {
        Some(handling::access(world, player, item, need))
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        let item = world.item(thing.item()?).ok()?;
        world.item_template(item).container?;
        Some(world.open_container(player, item.id))
    }

    fn status(&self, world: &World, status: &mut Status) {
        status.gold = money::purse(world, status.id);
    }
}
