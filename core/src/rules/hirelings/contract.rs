//! A running contract: it pays out at the end of each period from the gold that it holds, and ends when that is spent.

use super::{
    state::Hired,
    wages::{arrears, days_paid, period, wage},
};
use crate::{
    model::{Gold, GoldAccount, LedgerReason, MobileId, Time, words},
    protocol::{Message, Outcome},
    rules::{pets, speech},
    world::{StoredTimer, World},
};

crate::messages! {
    NOT_HIRED("hirelings-not-hired") = "That is not a hired creature.";
    NO_REGRETS("hirelings-no-regrets", cliloc 503235) = "I regret nothing!";
    HAS_LEFT("hirelings-has-left") = "{ $name } has left your service: the gold ran out.";
    ASKS_MORE("hirelings-asks-more") =
        "{ $name } has grown in skill, and asks { $wage } gold a day from the next one on.";
    RUNNING_OUT("hirelings-running-out") =
        "{ $name } will leave in { $span } unless given more gold. A day costs { $wage }.";
}

/// The owner is warned when this part of the last period is left.
const WARNING_SHARE: u32 = 3;

pub(super) const PAY_DAY: StoredTimer = StoredTimer::on_mobile("hire.pay_day", pay_day);
pub(super) const WARNING: StoredTimer = StoredTimer::on_mobile("hire.warning", warn);

pub(super) fn terms(world: &World, hireling: MobileId) -> Outcome<Hired> {
    world.mobile(hireling)?.service.as_ref().and_then(|service| service.hired()).copied().ok_or(NOT_HIRED.into())
}

fn terms_mut(world: &mut World, hireling: MobileId) -> Outcome<&mut Hired> {
    world.mobile_mut(hireling)?.service.as_mut().and_then(|service| service.hired_mut()).ok_or(NOT_HIRED.into())
}

/// For scripts, which are the source or the sink of the difference.
pub fn set_purse(world: &mut World, hireling: MobileId, sum: Gold) -> Outcome {
    terms(world, hireling)?;
    world.set_balance(GoldAccount::Purse(hireling), sum, LedgerReason::SCRIPTS)?;
    set_timers(world, hireling)
}

pub fn set_next_pay(world: &mut World, hireling: MobileId, next_pay: Time) -> Outcome {
    terms_mut(world, hireling)?.next_pay = next_pay;
    set_timers(world, hireling)
}

/// For any follower whose skills have risen. A hireling works out the running period at the wage that it had.
pub fn follow_skills(world: &mut World, follower: MobileId, former_wage: Gold) -> Outcome {
    let wage = wage(world.mobile(follower)?);
    if wage == former_wage || terms(world, follower).is_err() {
        return Ok(());
    }
    terms_mut(world, follower)?.agreed_wage.get_or_insert(former_wage);
    set_timers(world, follower)?;
    tell_owner(world, follower, ASKS_MORE.with("wage", wage))
}

pub fn leave(world: &mut World, hireling: MobileId) -> Outcome {
    return_load(world, hireling)?;
    world.remove_mobile(hireling, LedgerReason::HIRELING_KITS)
}

/// Its kit and its gold go with it. What its owner put in its pack does not.
pub(super) fn return_load(world: &mut World, hireling: MobileId) -> Outcome {
    terms(world, hireling)?;
    pets::hand_back(world, hireling)
}

fn last_day_ends(world: &World, hireling: MobileId) -> Outcome<Time> {
    let later_days = days_paid(world, world.mobile(hireling)?).unwrap_or(0).saturating_sub(1);
    Ok(terms(world, hireling)?.next_pay + period(world).saturating_mul(later_days.try_into().unwrap_or(u32::MAX)))
}

pub(super) fn set_timers(world: &mut World, hireling: MobileId) -> Outcome {
    world.set_timer(hireling, &PAY_DAY, terms(world, hireling)?.next_pay);
    let notice = (period(world) / WARNING_SHARE).as_millis() as u64;
    world.set_timer(hireling, &WARNING, Time(last_day_ends(world, hireling)?.0.saturating_sub(notice)));
    Ok(())
}

/// One that sleeps pays when it wakes.
fn pay_day(world: &mut World, hireling: MobileId) -> Outcome {
    if terms(world, hireling).is_err() {
        return Ok(());
    }
    if !world.is_awake(world.position_of(hireling)?) {
        return Ok(());
    }
    pay_what_is_due(world, hireling)
}

/// Pays every period that has ended. It leaves when its purse does not cover another.
pub(super) fn pay_what_is_due(world: &mut World, hireling: MobileId) -> Outcome {
    let (terms, purse) = (terms(world, hireling)?, GoldAccount::Purse(hireling));
    let (periods, wage) = (arrears(world, terms), wage(world.mobile(hireling)?));
    if periods == 0 {
        return Ok(());
    }
    let held = world.balance(&purse);
    let due = wage.times(periods - 1).and_then(|later| later.gain(terms.agreed_wage.unwrap_or(wage)));
    let paid = due.map_or(held, |due| due.min(held));
    terms_mut(world, hireling)?.agreed_wage = None;
    world.move_gold(purse.clone(), GoldAccount::Sink(LedgerReason::HIRELING_WAGES), paid)?;
    if world.balance(&purse) >= wage {
        return set_next_pay(world, hireling, Time(terms.next_pay.0 + periods * period(world).as_millis() as u64));
    }
    speech::say(world, hireling, NO_REGRETS)?;
    let news = HAS_LEFT.with("name", world.mobile(hireling)?.full_name());
    pets::tell_of_parting(world, hireling, news)?;
    leave(world, hireling)
}

fn warn(world: &mut World, hireling: MobileId) -> Outcome {
    if terms(world, hireling).is_err() {
        return Ok(());
    }
    let (left, wage) = (last_day_ends(world, hireling)?.since(world.now()), wage(world.mobile(hireling)?));
    tell_owner(world, hireling, RUNNING_OUT.with("span", words::span(left)).with("wage", wage))
}

/// Adds the hireling's name to the news.
fn tell_owner(world: &mut World, hireling: MobileId, news: Message) -> Outcome {
    let hireling = world.mobile(hireling)?;
    if let Some(owner) = hireling.owner() {
        world.tell_or_keep(owner, news.with("name", hireling.full_name()));
    }
    Ok(())
}
