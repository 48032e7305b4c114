//! Servants, their contracts and their tasks.

mod admin;
mod audit;
mod belongings;
mod contracts;
mod conversation;
mod crown;
mod directory;
pub mod duties;
mod earnings;
mod editing;
mod employment;
mod faces;
mod holdings;
mod instructing;
mod labels;
mod land;
mod leaving;
mod payroll;
mod records;
mod salary;
mod sales;
pub mod state;
mod stations;
pub mod tasks;
mod trader;
mod turns;
mod visit;
mod watch;

pub use earnings::charge;
pub use employment::{EmploymentRequest, summon};
pub use land::{has_right, plot_at};
pub use records::record;
pub use stations::keeper_of;
pub use turns::take_turn;
pub use visit::ServantVisit;

use records::as_servant;
use tasks::merchant::{crowding, custody};

use super::{
    missions::{self, MissionContact},
    module::{ItemAccess, MenuItem, RuleModule},
    refusals::alive,
    verb::Verb,
};
use crate::{
    model::{EntityId, ItemId, MobileId},
    protocol::{Command, Destination, Message, Outcome, Report},
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    TALK("servants-talk", cliloc 3006146) = "Talk";
}

static TIMERS: [StoredTimer; 5] =
    [holdings::LAPSE, crowding::MAKE_ROOM, salary::POLL, land::RENT, tasks::announce::SPEAK_UP];

pub struct Servants;

impl RuleModule for Servants {
    fn verbs(&self) -> Vec<&'static Verb> {
        admin::VERBS.iter().chain(directory::VERBS).chain(tasks::vendor::VERBS).collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &TIMERS
    }

    fn start(&self, world: &mut World) {
        holdings::watch_all_deeds(world);
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::FixturePlaced { entity: EntityId::Mobile(id), .. } => crown::appoint(world, id),
            GameEvent::Entered(player) => crown::greet(world, player),
            GameEvent::Leaving(player) => holdings::note_leaving(world, player),
            GameEvent::ItemMoved { item, from: None } => {
                crowding::watch(world, item);
                Ok(())
            }
            GameEvent::ItemMoved { item, from: Some(_) } => {
                for moved in [item].into_iter().chain(world.contents_within(item)) {
                    contracts::follow_holder(world, moved)?;
                    custody::moved(world, moved)?;
                    watch::moved(world, moved)?;
                }
                Ok(())
            }
            GameEvent::Took { player, item, .. } | GameEvent::Poured { player, into: item } => {
                crowding::watch(world, item);
                custody::left(world, player, item)
            }
            GameEvent::ItemRemoved(ref item) => contracts::destroyed(world, item).and(watch::moved(world, item.id)),
            GameEvent::Removed(ref mobile) => leaving::forget(world, mobile),
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        match *command {
            Command::Move { item, amount, to: Destination::Item(target, _) } => {
                crowding::may_leave(world, player, item, amount, target)
            }
            _ => Ok(()),
        }
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        watch::access(world, player, item, need)
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        match thing {
            EntityId::Mobile(other) => self.talk(world, player, other),
            EntityId::Item(item) if world.is_a(item, contracts::CONTRACT) => Some(contracts::open(world, player, item)),
            EntityId::Item(item) if world.is_a(item, instructing::INSTRUCTION) => {
                Some(instructing::hold_out(world, player, item))
            }
            EntityId::Item(item) if world.is_a(item, land::DEED) || world.is_a(item, land::LEASE) => {
                Some(land::open(world, player, item))
            }
            EntityId::Item(_) => None,
        }
    }

    fn receive(&self, world: &mut World, player: MobileId, receiver: MobileId, item: ItemId) -> Option<Outcome> {
        let servant = as_servant(world, receiver)?;
        let delivery = missions::meet(world, player, MissionContact::Person(servant), Some(item));
        Some(delivery.unwrap_or_else(|| belongings::receive(world, ServantVisit { player, servant }, item)))
    }

    fn talk(&self, world: &mut World, player: MobileId, listener: MobileId) -> Option<Outcome> {
        if talks(world, listener) { Some(talk(world, player, listener)) } else { None }
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if let Some(listener) = target.mobile().filter(|&it| talks(world, it)) {
            menu.push(MenuItem::new(TALK, ServantVisit::RANGE, move |world| talk(world, player, listener)));
        }
    }

    /// A servant stays at its spot.
    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        record(world, creature).is_ok()
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        match thing {
            EntityId::Mobile(id) => lines.extend(employment::describe(world, id).into_iter().flatten()),
            EntityId::Item(id) => lines.extend(land::describe(world, id).or_else(|| contracts::describe(world, id))),
        }
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        (name == "servants").then(|| directory::overview(world))
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        audit::faults(world, faults);
    }
}

fn talks(world: &World, mobile: MobileId) -> bool {
    as_servant(world, mobile).is_some() || world.is_a(mobile, trader::TRADER)
}

/// A mission's business with the listener comes first, and the conversation opens in any case.
fn talk(world: &mut World, player: MobileId, listener: MobileId) -> Outcome {
    alive(world, player)?;
    if let Some(outcome) = missions::meet(world, player, MissionContact::Person(listener), None) {
        world.tell_if_refused(player, outcome);
    }
    if world.is_a(listener, trader::TRADER) {
        trader::talk(world, player, listener)
    } else {
        conversation::open(world, ServantVisit { player, servant: listener })
    }
}
