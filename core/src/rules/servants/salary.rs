//! The daily poll. Each servant has a timer of its own, so a poll is one small step however many there are.

use super::{
    belongings, leaving, payroll,
    records::{guild_of, record},
    sales, tasks, watch,
};
use crate::{
    model::{Gold, GoldAccount, LedgerReason, MobileId, calendar::DAY},
    protocol::{MoveKind, Outcome},
    rules::{
        dues::{self, state::Due},
        goods::money,
    },
    world::{PaymentError, StoredTimer, World},
};

crate::messages! {
    RUNNING_DRY("servants-bank-running-low") =
        "{ $servant } warns you that your bank holds { $balance } gold, and that your servants will need { $due } \
         within a day. An unpaid servant quits.";
}

pub(super) const POLL: StoredTimer = StoredTimer::on_mobile("servant_poll", run_timer);

pub(super) fn schedule(world: &mut World, servant: MobileId) {
    world.set_timer(servant, &POLL, world.now() + DAY);
}

fn run_timer(world: &mut World, servant: MobileId) -> Outcome {
    schedule(world, servant);
    poll(world, servant)
}

/// Puts the servant back on its spot, takes its salary and does its tasks' daily work. Unpaid, it quits.
pub fn poll(world: &mut World, servant: MobileId) -> Outcome {
    return_to_spot(world, servant)?;
    watch::drop_strays(world, servant)?;
    let salary = payroll::salary(world, servant);
    if let (Gold(1..), Some(employer)) = (salary, record(world, servant)?.employer) {
        // The employer pays what a guild cannot, so that an empty treasury costs nobody their servant.
        let treasury = guild_of(world, servant).map(GoldAccount::Guild).filter(|it| world.balance(it) >= salary);
        if treasury.is_none() && world.is_abroad(employer) {
            dues::collect(world, Due { payer: employer, subject: servant.into(), sum: salary });
        } else if !pay_or_quit(world, servant, treasury.unwrap_or(GoldAccount::Bank(employer)), salary, Gold(0))? {
            return Ok(());
        }
    }
    belongings::tidy(world, servant)?;
    for (kind, task) in tasks::known(world, servant) {
        let done = kind.daily(world, servant, &task);
        world.expect_success(format_args!("the daily work of servant {servant}'s {} task", task.kind), done);
    }
    Ok(())
}

/// The salary of an employer who was abroad at the poll. One who has passed the contract on owes nothing more.
pub(super) fn collected(world: &mut World, due: Due, held_abroad: Gold) -> Outcome {
    let Some(servant) = due.subject.mobile() else { return Ok(()) };
    if record(world, servant).is_ok_and(|it| it.employer == Some(due.payer)) {
        pay_or_quit(world, servant, GoldAccount::Bank(due.payer), due.sum, held_abroad)?;
    }
    Ok(())
}

/// Returns whether the servant was paid.
fn pay_or_quit(
    world: &mut World,
    servant: MobileId,
    payer: GoldAccount,
    salary: Gold,
    held_abroad: Gold,
) -> Outcome<bool> {
    match world.move_gold(payer.clone(), GoldAccount::Sink(LedgerReason::SERVANT_SALARIES), salary) {
        Err(PaymentError::NotEnough { .. }) => {
            leaving::quit(world, servant, salary)?;
            return Ok(false);
        }
        other => other?,
    }
    sales::record_salary(world, servant, salary)?;
    if let GoldAccount::Bank(employer) = payer {
        warn_if_short(world, employer, servant, held_abroad);
    }
    Ok(true)
}

fn warn_if_short(world: &mut World, employer: MobileId, servant: MobileId, held_abroad: Gold) {
    let due = payroll::salaries_of(world, employer);
    let balance = money::balance(world, employer) + held_abroad;
    if balance < due {
        world.tell_or_keep(
            employer,
            RUNNING_DRY.with("servant", world.definite_name(servant)).with("balance", balance).with("due", due),
        );
    }
}

pub(super) fn return_to_spot(world: &mut World, servant: MobileId) -> Outcome {
    let (spot, facing) = record(world, servant).map(|it| (it.spot, it.facing))?;
    if world.position_of(servant) != Ok(spot) {
        world.place(servant, spot, MoveKind::Jumped)?;
    }
    if world.mobile(servant)?.facing != facing {
        world.walk(servant, spot, facing, false)?;
    }
    Ok(())
}
