//! Hirelings' contracts. What they say is their script's, and they follow and fight by the pets' rules.

mod contract;
mod wages;

pub use contract::{amend, hire, leave};
pub use wages::{days_paid, period, wage};

use super::{
    naming,
    subject::Subject,
    verb::{Needs, Verb},
};
use crate::{
    model::{EntityId, Mobile},
    protocol::{Command, Message, Outcome},
    world::{Alarm, Fact, World},
};

const NOT_FOR_HIRE: Message = Message::new("{} is not for hire.");
const FOR_HIRE: Message = Message::new("For hire at {} gold a day");
/// The script that hirelings have, and the label of its menu entry.
const SCRIPT: &str = "hireling";
const HIRE_CLILOC: u32 = 3006120;

pub struct Hirelings;

impl Subject for Hirelings {
    fn verbs(&self) -> Vec<&'static Verb> {
        vec![&HIRE]
    }

    fn alarms(&self) -> &'static [Alarm] {
        &[wages::PAY_DAY, wages::WARNING]
    }

    fn notice(&self, world: &mut World, fact: &Fact) -> Outcome {
        match *fact {
            Fact::Woke(creature) => wages::pay_what_is_due(world, creature),
            Fact::Died { victim, .. } => contract::settle_estate(world, victim),
            _ => Ok(()),
        }
    }

    fn describe(&self, world: &World, thing: EntityId, lines: &mut Vec<Message>) {
        let mobile = thing.mobile().and_then(|id| world.mobile(id).ok());
        lines.extend(mobile.filter(|it| is_for_hire(world, it)).map(|hireling| FOR_HIRE.with(wage(hireling))));
    }
}

fn is_for_hire(world: &World, mobile: &Mobile) -> bool {
    mobile.service.is_none() && world.mobile_template(mobile).script_id.as_deref() == Some(SCRIPT)
}

static HIRE: Verb = Verb {
    names: &["hire"],
    usage: "hire X",
    help: "Asks one hireling its pay; hire alone asks the nearest. Then give it that much gold, or more.",
    topic: "Pets",
    needs: Needs::Life,
    run: |world, player, words| {
        let hireling = naming::mobile(world, player, words.text, is_for_hire)?;
        let has_script = world.mobile_template(world.mobile(hireling)?).script_id.is_some();
        NOT_FOR_HIRE.with(world.the(hireling)).unless(has_script)?;
        world.enqueue(player, Command::ChooseCliloc { target: hireling.into(), cliloc: HIRE_CLILOC });
        Ok(())
    },
};
