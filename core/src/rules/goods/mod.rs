//! Things: carrying, paying, making and trading them.

mod appetite;
mod bank;
mod carrying;
mod decay;
mod handling;
mod lamps;
pub mod liquids;
mod meals;
pub mod money;
pub mod trade;
mod transfer;

pub use appetite::drunkenness;
pub use handling::in_the_way;
pub use lamps::set_lit;
pub use meals::{meal, meal_price, quality_of};
pub use trade::is_in_trade;
pub use transfer::{carried, count, give, restack, room_for, take, transfer};

use super::{
    subject::{MenuItem, Need, Subject},
    verb::{Needs, Verb, Words},
};
use crate::{
    model::{EntityId, ItemId, MobileId},
    protocol::{Command, Outcome, Status},
    world::{Alarm, Fact, World},
};

pub struct Goods;

const fn verb(
    names: &'static [&'static str],
    usage: &'static str,
    help: &'static str,
    run: fn(&mut World, MobileId, Words) -> Outcome,
) -> Verb {
    Verb { names, usage, help, topic: "Handle", needs: Needs::Life, run }
}

impl Subject for Goods {
    fn verbs(&self) -> Vec<&'static Verb> {
        [carrying::VERBS, bank::VERBS].into_iter().flatten().collect()
    }

    fn alarms(&self) -> &'static [Alarm] {
        &[decay::DECAY]
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::ItemMoved { item, .. } => decay::restart(world, item),
            Fact::Spoke(ref said) if world.mobile(said.speaker)?.is_alive() => {
                let outcome = bank::hear(world, said);
                world.tell_if_refused(said.speaker, outcome);
                Ok(())
            }
            _ => Ok(()),
        }
    }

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

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if target.mobile().is_some_and(|it| bank::is_banker(world, it)) {
            menu.push(bank::menu_item(player));
        }
    }

    fn status(&self, world: &World, status: &mut Status) {
        status.gold = money::purse(world, status.id);
    }
}
