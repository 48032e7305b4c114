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
mod instructing;
pub mod labels;
mod leaving;
mod livery;
mod papers;
mod payroll;
mod records;
mod salary;
mod sales;
mod search;
pub mod state;
mod stations;
pub mod tasks;
mod townsfolk;
mod turns;
mod visit;
mod wares;
mod watch;

pub use belongings::is_furniture;
pub use earnings::charge;
pub use employment::{EmploymentRequest, summon};
pub use leaving::lose_place;
pub use papers::{holds_paper, is_paper_in_use, tell_paper_not_passed};
pub use payroll::{employs_any, salaries_of};
pub use records::record;
pub use stations::keeper_of;
pub use tasks::seller::close_shop;
pub use turns::take_turn;
pub use visit::{ServantVisit, choice};

use records::as_servant;
use tasks::{
    merchant::{crowding, custody},
    seller,
};

use super::{
    missions::{self, MissionContact},
    module::{ItemAccess, MenuItem, RuleModule},
    refusals::alive,
    verb::Verb,
};
use crate::{
    model::{EntityId, ItemId, MobileId},
    protocol::{Command, Destination, Message, Outcome, Report, TradeAction},
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    pub TALK("servants-talk", cliloc 3006146) = "Talk";
    IN_CARE("servants-container-in-care") = "In the care of { $servant }";
}

static TIMERS: &[StoredTimer] =
    &[townsfolk::CALL, townsfolk::visitors::LEAVE, crowding::MAKE_ROOM, salary::POLL, tasks::announce::SPEAK_UP];

pub struct Servants;

impl RuleModule for Servants {
    fn verbs(&self) -> Vec<&'static Verb> {
        let selling = [seller::consigning::VERBS, seller::orders::VERBS, search::VERBS];
        [admin::VERBS, directory::VERBS, tasks::vendor::VERBS].into_iter().chain(selling).flatten().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        TIMERS
    }

    fn start(&self, world: &mut World) {
        seller::stock::index_all(world);
        seller::orders::index_all(world);
        townsfolk::start(world);
    }

    fn command(&self, world: &mut World, player: MobileId, command: &Command) -> Option<Outcome> {
        match *command {
            Command::Buy { shopkeeper: servant, ref lines } if seller::stock::is_seller(world, servant) => {
                Some(seller::purchases::buy(world, ServantVisit { player, servant }, lines))
            }
            Command::Sell { shopkeeper: servant, ref lines } if seller::stock::is_seller(world, servant) => {
                Some(seller::orders::sell(world, ServantVisit { player, servant }, lines))
            }
            _ => None,
        }
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        match *event {
            GameEvent::FixturePlaced { entity: EntityId::Mobile(id), .. } => crown::appoint(world, id),
            GameEvent::Entered(player) => crown::greet(world, player),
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
            GameEvent::AskedServants(ref request) => {
                let answered = wares::answer(world, request);
                world.tell_if_refused(request.player, answered);
                Ok(())
            }
            GameEvent::LiftRefused { player, item } => {
                seller::reached_for(world, player, item);
                Ok(())
            }
            GameEvent::Leaving(player) => {
                seller::forget_quote(world, player);
                Ok(())
            }
            GameEvent::DueCollected { due, held_abroad } => salary::collected(world, due, held_abroad),
            GameEvent::Removed(ref mobile) => leaving::forget(world, mobile),
            _ => Ok(()),
        }
    }

    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        match *command {
            Command::Move { item, amount, to: Destination::Item(target, _) } => {
                crowding::may_leave(world, player, item, amount, target)
            }
            Command::Trade(TradeAction::Accept(true)) => papers::may_accept_trade(world, player),
            _ => Ok(()),
        }
    }

    fn access(&self, world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Option<Outcome> {
        seller::stock::access(world, player, item, need).or_else(|| watch::access(world, player, item, need))
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        match thing {
            EntityId::Mobile(other) => self.talk(world, player, other),
            EntityId::Item(item) if world.is_a(item, contracts::CONTRACT) => Some(contracts::open(world, player, item)),
            EntityId::Item(item) if world.is_a(item, instructing::INSTRUCTION) => {
                Some(instructing::hold_out(world, player, item))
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
        as_servant(world, listener).map(|servant| talk(world, player, servant))
    }

    fn menu(&self, world: &World, player: MobileId, target: EntityId, menu: &mut Vec<MenuItem>) {
        if let Some(listener) = as_servant(world, target) {
            menu.push(MenuItem::new(TALK, ServantVisit::RANGE, move |world| talk(world, player, listener)));
        }
        seller::menu(world, player, target, menu);
    }

    /// A servant stays at its spot.
    fn think(&self, world: &mut World, creature: MobileId) -> bool {
        if record(world, creature).is_ok() {
            return true;
        }
        let turn = townsfolk::visitors::think(world, creature);
        world.allow_refusal(turn).unwrap_or(false)
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        match thing {
            EntityId::Mobile(id) => lines.extend(employment::describe(world, id).into_iter().flatten()),
            EntityId::Item(id) => {
                lines.extend(contracts::describe(world, id));
                lines.extend(livery::describe(world, id));
                lines.extend(keeper_of(world, id).map(|servant| IN_CARE.with("servant", world.definite_name(servant))));
                seller::stock::describe(world, id, lines);
            }
        }
    }

    fn panel(&self, world: &World, name: &str) -> Option<Report> {
        (name == "servants").then(|| directory::overview(world))
    }

    fn audit(&self, world: &World, faults: &mut Vec<String>) {
        audit::faults(world, faults);
    }
}

fn talk(world: &mut World, player: MobileId, servant: MobileId) -> Outcome {
    alive(world, player)?;
    see_to_missions(world, player, servant);
    conversation::open(world, ServantVisit { player, servant })
}

/// A mission's business with the listener comes first, and the conversation opens in any case.
pub fn see_to_missions(world: &mut World, player: MobileId, listener: MobileId) {
    if let Some(outcome) = missions::meet(world, player, MissionContact::Person(listener), None) {
        world.tell_if_refused(player, outcome);
    }
}
