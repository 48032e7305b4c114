//! What a hireling costs, and how long its gold lasts.

use std::time::Duration;

use super::state::Hired;
use crate::{
    model::{Gold, GoldAccount, Mobile, Skill},
    world::World,
};

crate::messages! {
    OUT_OF_PAY("hirelings-out-of-pay") = "out of pay, and leaves when anyone comes near";
    PAY_LEFT("hirelings-pay-left") = "{ $days } { $days ->
        [one] day
       *[other] days
    } of pay left";
}

const PAID_SKILLS: [Skill; 10] = {
    use Skill::*;
    [Anatomy, Tactics, MaceFighting, Swordsmanship, Fencing, Archery, ResistingSpells, Healing, Magery, Parrying]
};
const SKILL_POINTS_PER_COIN: i32 = 35;

pub fn period(world: &World) -> Duration {
    world.settings().ultima.pets.hire_pay_minutes.duration()
}

pub fn wage(hireling: &Mobile) -> Gold {
    let tenths: i32 = PAID_SKILLS.iter().map(|&skill| hireling.skill(skill).0.max(0)).sum();
    Gold((tenths / (SKILL_POINTS_PER_COIN * 10) + 1) as u64)
}

/// The periods that its gold covers, the running one among them.
pub fn days_paid(world: &World, hireling: &Mobile) -> Option<u64> {
    let running = hireling.service.as_ref()?.hired()?.agreed_wage.unwrap_or(wage(hireling));
    let left = world.balance(&GoldAccount::Purse(hireling.id)).spend(running);
    Some(left.map_or(0, |left| 1 + left.0 / wage(hireling).0))
}

/// The periods that have ended and are not paid yet, because the hireling slept.
pub(super) fn arrears(world: &World, terms: Hired) -> u64 {
    let late = world.now().since(terms.next_pay).as_millis() / period(world).as_millis();
    late as u64 + u64::from(world.now() >= terms.next_pay)
}

/// For the list of followers.
pub fn pay_left(world: &World, hireling: &Mobile) -> String {
    let owed = hireling.service.as_ref().and_then(|service| service.hired()).map_or(0, |&terms| arrears(world, terms));
    match days_paid(world, hireling).unwrap_or(0).saturating_sub(owed) {
        0 if owed > 0 => OUT_OF_PAY.into(),
        days => PAY_LEFT.with("days", days).into(),
    }
}
