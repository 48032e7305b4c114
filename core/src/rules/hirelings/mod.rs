//! Hirelings' contracts. What they say is their script's, and they follow and fight by the pets' rules.

mod contract;
mod hiring;
pub mod state;
mod verbs;
mod wages;

pub use contract::{follow_skills, leave, set_next_pay, set_purse};
pub use hiring::hire;
pub use wages::{days_paid, pay_left, period, wage};

use super::{module::RuleModule, pets, verb::Verb};
use crate::{
    model::EntityId,
    protocol::{Message, Outcome},
    world::{GameEvent, StoredTimer, World},
};

crate::messages! {
    FOR_HIRE("hirelings-for-hire") = "For hire at { $wage } gold a day";
}

pub struct Hirelings;

impl RuleModule for Hirelings {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().collect()
    }

    fn timers(&self) -> &'static [StoredTimer] {
        &[contract::PAY_DAY, contract::WARNING]
    }

    fn notice(&self, world: &mut World, event: &GameEvent) -> Outcome {
        let is_hired = |id| world.mobile(id).is_ok_and(hiring::is_hired);
        match *event {
            GameEvent::Spoke(ref said) => verbs::hear(world, said),
            GameEvent::Woke(creature) if is_hired(creature) => contract::pay_what_is_due(world, creature),
            GameEvent::Died { victim, .. } if is_hired(victim) => contract::return_load(world, victim),
            _ => Ok(()),
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        let on_offer = pets::follower_on_offer(world, thing).filter(|it| hiring::is_hired(it));
        lines.extend(on_offer.map(|hireling| Message::plain(pay_left(world, hireling))));
        let mobile = thing.mobile().and_then(|id| world.mobile(id).ok());
        lines.extend(
            mobile.filter(|it| hiring::is_for_hire(world, it)).map(|hireling| FOR_HIRE.with("wage", wage(hireling))),
        );
    }
}
