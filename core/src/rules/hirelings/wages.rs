//! A hireling's pay, taken at the end of each period from the gold that it holds.

use std::time::Duration;

use super::contract::{self, amend, terms};
use crate::{
    model::{EntityId, Gold, Mobile, MobileId, Skill, Time, words},
    protocol::{Message, Outcome},
    rules::{refusals::SILENT, speech},
    world::{Alarm, World},
};

const NO_REGRETS: Message = Message::cliloc(503235, "I regret nothing!");
const HAS_LEFT: Message = Message::new("{} has left your service: the gold ran out.");
const RUNNING_OUT: Message = Message::new("{} will leave in {} unless given more gold. A day costs {}.");

const PAID_SKILLS: [Skill; 10] = {
    use Skill::*;
    [Anatomy, Tactics, MaceFighting, Swordsmanship, Fencing, Archery, ResistingSpells, Healing, Magery, Parrying]
};
const SKILL_POINTS_PER_COIN: i32 = 35;
/// The owner is warned when this part of the last period is left.
const WARNING_SHARE: u32 = 3;

pub(super) const PAY_DAY: Alarm = Alarm { name: "hire.pay_day", ring: pay_day };
pub(super) const WARNING: Alarm = Alarm { name: "hire.warning", ring: warn };

pub fn period(world: &World) -> Duration {
    world.settings().ultima.pets.hire_pay_minutes.minutes()
}

pub fn wage(hireling: &Mobile) -> Gold {
    let tenths: i32 = PAID_SKILLS.iter().map(|&skill| hireling.skill(skill).0.max(0)).sum();
    Gold((tenths / (SKILL_POINTS_PER_COIN * 10) + 1) as u64)
}

/// The periods that its gold covers, the running one among them.
pub fn days_paid(hireling: &Mobile) -> Option<u64> {
    Some(hireling.service.as_ref()?.hired()?.gold.0 / wage(hireling).0)
}

fn last_day_ends(world: &World, hireling: MobileId) -> Outcome<Time> {
    let later_days = days_paid(world.mobile(hireling)?).unwrap_or(0).saturating_sub(1);
    Ok(terms(world, hireling)?.next_pay + period(world).saturating_mul(later_days.try_into().unwrap_or(u32::MAX)))
}

pub(super) fn set_alarms(world: &mut World, hireling: MobileId) -> Outcome {
    world.set_alarm(hireling, &PAY_DAY, terms(world, hireling)?.next_pay);
    let notice = (period(world) / WARNING_SHARE).as_millis() as u64;
    world.set_alarm(hireling, &WARNING, Time(last_day_ends(world, hireling)?.0.saturating_sub(notice)));
    Ok(())
}

/// One that sleeps pays when it wakes.
fn pay_day(world: &mut World, hireling: EntityId) -> Outcome {
    SILENT.unless(world.is_awake(world.position_of(hireling)?))?;
    pay_what_is_due(world, hireling.mobile().ok_or(SILENT)?)
}

/// Pays every period that has ended. It leaves when what it holds does not cover another.
pub(super) fn pay_what_is_due(world: &mut World, hireling: MobileId) -> Outcome {
    let (owed, period) = (terms(world, hireling)?, period(world));
    SILENT.when(world.now() < owed.next_pay)?;
    let ended = (world.now().since(owed.next_pay).as_millis() / period.as_millis()) as u64 + 1;
    let wage = wage(world.mobile(hireling)?);
    match wage.times(ended).and_then(|due| owed.gold.spend(due)).filter(|&left| left >= wage) {
        Some(left) => amend(world, hireling, |terms| {
            (terms.gold, terms.next_pay) = (left, Time(owed.next_pay.0 + ended * period.as_millis() as u64));
        }),
        None => {
            speech::say(world, hireling, NO_REGRETS)?;
            tell_owner(world, hireling, |name| HAS_LEFT.with(name))?;
            contract::leave(world, hireling)
        }
    }
}

fn warn(world: &mut World, hireling: EntityId) -> Outcome {
    let hireling = hireling.mobile().ok_or(SILENT)?;
    let (left, wage) = (last_day_ends(world, hireling)?.since(world.now()), wage(world.mobile(hireling)?));
    tell_owner(world, hireling, |name| RUNNING_OUT.with(name).with(words::span(left)).with(wage))
}

fn tell_owner(world: &mut World, hireling: MobileId, news: impl FnOnce(String) -> Message) -> Outcome {
    let hireling = world.mobile(hireling)?;
    world.tell_or_keep(hireling.owner().ok_or(SILENT)?, news(hireling.full_name()));
    Ok(())
}
