//! The daily poll. Each servant has a timer of its own, so a poll is one small step however many there are.

use super::{
    belongings, leaving, payroll,
    records::{guild_of, record},
    sales, tasks, watch,
};
use crate::{
    model::{EntityId, Gold, GoldAccount, LedgerReason, MobileId, calendar::DAY},
    protocol::{Failure, MoveKind, Outcome},
    rules::goods::money,
    world::{PaymentError, StoredTimer, World},
};

crate::messages! {
    RUNNING_DRY("servants-bank-running-low") =
        "{ $servant } warns you that your bank holds { $balance } gold, and that your servants will need { $due } \
         within a day. An unpaid servant quits.";
}

pub(super) const POLL: StoredTimer = StoredTimer { name: "servant_poll", run: run_timer };

pub(super) fn schedule(world: &mut World, servant: MobileId) {
    world.set_timer(servant, &POLL, world.now() + DAY);
}

fn run_timer(world: &mut World, servant: EntityId) -> Outcome {
    let servant = servant.mobile().ok_or_else(|| Failure::fault("a poll timer is set on an item"))?;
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
        let is_guilds = treasury.is_some();
        let payer = treasury.unwrap_or(GoldAccount::Bank(employer));
        match world.move_gold(payer, GoldAccount::Sink(LedgerReason::SERVANT_SALARIES), salary) {
            Err(PaymentError::NotEnough { .. }) => return leaving::quit(world, servant, salary),
            other => other?,
        }
        sales::record_salary(world, servant, salary)?;
        if !is_guilds {
            warn_if_short(world, employer, servant);
        }
    }
    belongings::tidy(world, servant)?;
    for (kind, task) in tasks::known(world, servant) {
        let done = kind.daily(world, servant, &task);
        world.expect_success(format_args!("the daily work of servant {servant}'s {} task", task.kind), done);
    }
    Ok(())
}

fn warn_if_short(world: &mut World, employer: MobileId, servant: MobileId) {
    let due = payroll::salaries_of(world, employer);
    let balance = money::balance(world, employer);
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
