//! A running contract: it pays out at the end of each period from the gold that it holds, and ends when that is spent.

use super::wages::{arrears, days_paid, period, wage};
use crate::{
    model::{EntityId, MobileId, Time, words},
    protocol::{Message, Outcome},
    rules::{
        pets::{self, state::Hired},
        refusals::SILENT,
        speech,
    },
    world::{StoredTimer, World},
};

crate::messages! {
    NOT_HIRED("hirelings-not-hired") = "That is not a hired creature.";
    NO_REGRETS("hirelings-no-regrets", cliloc 503235) = "I regret nothing!";
    HAS_LEFT("hirelings-has-left") = "{ $name } has left your service: the gold ran out.";
    RUNNING_OUT("hirelings-running-out") =
        "{ $name } will leave in { $span } unless given more gold. A day costs { $wage }.";
}

/// The owner is warned when this part of the last period is left.
const WARNING_SHARE: u32 = 3;

pub(super) const PAY_DAY: StoredTimer = StoredTimer { name: "hire.pay_day", run: pay_day };
pub(super) const WARNING: StoredTimer = StoredTimer { name: "hire.warning", run: warn };

pub(super) fn terms(world: &World, hireling: MobileId) -> Outcome<Hired> {
    world.mobile(hireling)?.service.as_ref().and_then(|service| service.hired()).copied().ok_or(NOT_HIRED.into())
}

pub fn amend(world: &mut World, hireling: MobileId, change: impl FnOnce(&mut Hired)) -> Outcome {
    terms(world, hireling)?;
    change(world.mobile_mut(hireling)?.service.as_mut().and_then(|service| service.hired_mut()).ok_or(NOT_HIRED)?);
    set_timers(world, hireling)
}

pub fn leave(world: &mut World, hireling: MobileId) -> Outcome {
    settle_estate(world, hireling)?;
    world.remove_mobile(hireling, "hirelings' kits")
}

/// Its kit and its gold go with it. What its owner put in its pack does not.
pub(super) fn settle_estate(world: &mut World, hireling: MobileId) -> Outcome {
    terms(world, hireling)?;
    pets::hand_back(world, hireling)
}

fn last_day_ends(world: &World, hireling: MobileId) -> Outcome<Time> {
    let later_days = days_paid(world.mobile(hireling)?).unwrap_or(0).saturating_sub(1);
    Ok(terms(world, hireling)?.next_pay + period(world).saturating_mul(later_days.try_into().unwrap_or(u32::MAX)))
}

fn set_timers(world: &mut World, hireling: MobileId) -> Outcome {
    world.set_timer(hireling, &PAY_DAY, terms(world, hireling)?.next_pay);
    let notice = (period(world) / WARNING_SHARE).as_millis() as u64;
    world.set_timer(hireling, &WARNING, Time(last_day_ends(world, hireling)?.0.saturating_sub(notice)));
    Ok(())
}

/// One that sleeps pays when it wakes.
fn pay_day(world: &mut World, hireling: EntityId) -> Outcome {
    if !is_still_hired(world, hireling) || !world.is_awake(world.position_of(hireling)?) {
        return Ok(());
    }
    pay_what_is_due(world, hireling.mobile().ok_or(SILENT)?)
}

/// Pays every period that has ended. It leaves when what it holds does not cover another.
pub(super) fn pay_what_is_due(world: &mut World, hireling: MobileId) -> Outcome {
    let (owed, period) = (terms(world, hireling)?, period(world));
    let (ended, wage) = (arrears(world, owed), wage(world.mobile(hireling)?));
    SILENT.when(ended == 0)?;
    match wage.times(ended).and_then(|due| owed.gold.spend(due)).filter(|&left| left >= wage) {
        Some(left) => amend(world, hireling, |terms| {
            (terms.gold, terms.next_pay) = (left, Time(owed.next_pay.0 + ended * period.as_millis() as u64));
        }),
        None => {
            speech::say(world, hireling, NO_REGRETS)?;
            tell_owner(world, hireling, |name| HAS_LEFT.with("name", name))?;
            leave(world, hireling)
        }
    }
}

fn is_still_hired(world: &World, hireling: EntityId) -> bool {
    hireling.mobile().is_some_and(|hireling| terms(world, hireling).is_ok())
}

fn warn(world: &mut World, hireling: EntityId) -> Outcome {
    if !is_still_hired(world, hireling) {
        return Ok(());
    }
    let hireling = hireling.mobile().ok_or(SILENT)?;
    let (left, wage) = (last_day_ends(world, hireling)?.since(world.now()), wage(world.mobile(hireling)?));
    tell_owner(world, hireling, |name| {
        RUNNING_OUT.with("name", name).with("span", words::span(left)).with("wage", wage)
    })
}

fn tell_owner(world: &mut World, hireling: MobileId, news: impl FnOnce(String) -> Message) -> Outcome {
    let hireling = world.mobile(hireling)?;
    world.tell_or_keep(hireling.owner().ok_or(SILENT)?, news(hireling.full_name()));
    Ok(())
}
