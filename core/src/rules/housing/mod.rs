//! Getting land, building on it, living in it and losing it. What the land is, and who may go where, is in `land`.

mod building;
mod deeds;
mod guests;
mod management;
mod pen;
mod storage;
mod tenure;
mod titles;
mod town_land;
mod trader;

use super::{
    land::plots,
    module::{ItemAccess, MenuItem, RuleModule},
    refusals::alive,
    servants::{self, ServantVisit},
    verb::Verb,
};
use crate::{
    model::{EntityId, ItemId, MobileId},
    protocol::{Command, Message, Outcome},
    world::{GameEvent, StoredTimer, World},
};

pub struct Housing;

impl RuleModule for Housing {
    fn verbs(&self) -> Vec<&'static Verb> {
        [management::VERBS, pen::VERBS].into_iter().flatten().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[tenure::RENT, tenure::LAPSE, town_land::INSPECT]
    }

    fn start(&self, world: &mut World) {
        tenure::watch_all_deeds(world);
        town_land::watch_all(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::ItemMoved { item, from: Some(from) } => {
                titles::moved(world, item, from)?;
                for inner in world.contents_within(item) {
                    titles::moved(world, inner, from)?;
                }
                Ok(())
            }
            GameEvent::DueCollected { due, held_abroad } => tenure::collected(world, due, held_abroad),
            GameEvent::ItemRemoved(ref item) => match plots::titled_by(world, item.id) {
                Ok((key, _)) => tenure::end(world, key),
                Err(_) => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        match *command {
            Command::Move { item, to, .. } => storage::may_store(world, player, item, to),
            _ => Ok(()),
        }
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        storage::may_handle(world, player, item, need).err().map(Err)
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        let item = match thing {
            EntityId::Mobile(other) => return self.talk(world, player, other),
            EntityId::Item(item) => item,
        };
        match plots::key_of(world, item) {
            Some(key) => Some(management::open(world, player, key, item)),
            None if titles::is_title(world, item) => Some(deeds::offer_claim(world, player, item)),
            None => None,
        }
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        if world.is_a(listener, trader::TRADER) { Some(talk_to_trader(world, player, listener)) } else { None }
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if let Some(trader) = target.mobile().filter(|&it| world.is_a(it, trader::TRADER)) {
            menu.push(MenuItem::new(servants::TALK, ServantVisit::RANGE, move |world| {
                talk_to_trader(world, player, trader)
            }));
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        if let Some(item) = thing.item() {
            titles::describe(world, item, lines);
        }
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        pen::audit(world, faults);
    }
}

fn talk_to_trader(world: &mut World, player: MobileId, trader: MobileId) -> Outcome {
    alive(world, player)?;
    servants::see_to_missions(world, player, trader);
    trader::talk(world, player, trader)
}
