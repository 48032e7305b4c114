//! The daily poll. Each servant has an alarm of its own, so a poll is one small step however many there are.

use super::{belongings, employment, ledger, record, stations, tasks};
use crate::{
    model::{EntityId, Gold, MobileId, calendar::DAY},
    protocol::{Message, Outcome, Passage},
    rules::goods::money,
    world::{Alarm, GONE, World},
};

const RUNNING_DRY: Message = Message::new(
    "{} warns you that your bank holds {} gold, and that your servants will need {} within a day. An unpaid servant quits.",
);
const WHY: &str = "servants' salaries";

pub(super) const POLL: Alarm = Alarm { name: "servant_poll", ring };

pub(super) fn schedule(world: &mut World, servant: MobileId) {
    world.set_alarm(servant, &POLL, world.now() + DAY);
}

fn ring(world: &mut World, servant: EntityId) -> Outcome {
    let servant = servant.mobile().ok_or(GONE)?;
    schedule(world, servant);
    poll(world, servant)
}

/// What the employer pays for each day.
pub(super) fn of(world: &World, servant: MobileId) -> Gold {
    if record(world, servant).is_ok_and(|it| it.crown_paid) {
        return Gold(0);
    }
    Gold(tasks::known(world, servant).iter().map(|(kind, task)| kind.salary(task).0).fold(0, u64::saturating_add))
}

/// Brings the servant's entry in its employer's payroll up to date.
pub(super) fn enrol(world: &mut World, servant: MobileId) -> Outcome {
    if let Some(employer) = record(world, servant)?.employer {
        let salary = of(world, servant);
        world.books.servants.payroll.insert((employer, servant), salary);
    }
    Ok(())
}

/// A player's servants, with their salaries.
pub(super) fn payroll(world: &World, employer: MobileId) -> impl Iterator<Item = (MobileId, Gold)> {
    let entries = world.books.servants.payroll.range((employer, MobileId(0))..=(employer, MobileId(u32::MAX)));
    entries.map(|(&(_, servant), &salary)| (servant, salary))
}

/// Puts the servant back on its spot, takes its salary and does its tasks' daily work. Unpaid, it quits.
pub fn poll(world: &mut World, servant: MobileId) -> Outcome {
    return_to_spot(world, servant)?;
    stations::drop_strays(world, servant)?;
    let salary = of(world, servant);
    if let (Gold(1..), Some(employer)) = (salary, record(world, servant)?.employer) {
        if money::debit(world, employer, salary, WHY).is_err() {
            return employment::quit(world, servant, salary);
        }
        ledger::salary(world, servant, salary)?;
        warn_if_short(world, employer, servant);
    }
    belongings::tidy(world, servant)?;
    for (kind, task) in tasks::known(world, servant) {
        if let Err(refusal) = kind.daily(world, servant, &task) {
            tracing::warn!("the {} task of servant {servant} failed its daily work: {refusal}", task.kind);
        }
    }
    Ok(())
}

fn warn_if_short(world: &mut World, employer: MobileId, servant: MobileId) {
    let due = Gold(payroll(world, employer).map(|(_, salary)| salary.0).fold(0, u64::saturating_add));
    let balance = money::balance(world, employer);
    if balance < due {
        world.tell_or_keep(employer, RUNNING_DRY.with(world.the(servant)).with(balance).with(due));
    }
}

pub(super) fn return_to_spot(world: &mut World, servant: MobileId) -> Outcome {
    let (spot, facing) = record(world, servant).map(|it| (it.spot, it.facing))?;
    if world.position_of(servant) != Ok(spot) {
        world.place(servant, spot, Passage::Jumped)?;
    }
    if world.mobile(servant)?.facing != facing {
        world.walk(servant, spot, facing, false)?;
    }
    Ok(())
}
