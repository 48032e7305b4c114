//! Hirelings' contracts. What they say is their script's, and they follow and fight by the pets' rules.

mod contract;
mod hiring;
mod verbs;
mod wages;

pub use contract::{amend, leave};
pub use hiring::hire;
pub use wages::{days_paid, pay_left, period, wage};

use super::{subject::Subject, verb::Verb};
use crate::{
    model::EntityId,
    protocol::{Message, Outcome},
    world::{Alarm, Fact, World},
};

const FOR_HIRE: Message = Message::new("For hire at {} gold a day");

pub struct Hirelings;

impl Subject for Hirelings {
    fn verbs(&self) -> Vec<&'static Verb> {
        verbs::VERBS.iter().collect()
    }

    fn alarms(&self) -> &'static [Alarm] {
        &[contract::PAY_DAY, contract::WARNING]
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::Spoke(ref said) => verbs::hear(world, said),
            Fact::Woke(creature) => contract::pay_what_is_due(world, creature),
            Fact::Died { victim, .. } => contract::settle_estate(world, victim),
            _ => Ok(()),
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        let mobile = thing.mobile().and_then(|id| world.mobile(id).ok());
        lines.extend(mobile.filter(|it| hiring::is_for_hire(world, it)).map(|hireling| FOR_HIRE.with(wage(hireling))));
    }
}
