//! Poison. It waits while its victim is out of the world, so that leaving cures nothing.

use std::time::Duration;

use super::{
    damage::{DamageCause, wound},
    fights::can_be_hurt,
    state::{Poison, Poisoning},
};
use crate::{
    model::{Mobile, MobileId},
    protocol::{Event, Outcome},
    world::{StoredTimer, VIEW_RANGE, World},
};

crate::messages! {
    POISONED("combat-poison-given") = "You have been poisoned!";
    LOOKS_ILL("combat-poison-looks-ill") = "{ $victim } looks ill.";
    WORN_OFF("combat-poison-worn-off", cliloc 502136) = "The poison seems to have worn off.";
}

const TICKS: u8 = 10;
const FIRST_TICK: Duration = Duration::from_millis(3500);
const MOST_DAMAGE: u16 = 26;

pub(super) const TICK: StoredTimer = StoredTimer::on_mobile("combat.poison", tick);

struct Strength {
    /// A tick takes one hit, and one in so many of the rest.
    one_in: u16,
    least_damage: u16,
    between_ticks: Duration,
}

fn strength(level: Poison) -> Strength {
    let (one_in, least_damage, seconds) = match level {
        Poison::Lesser => (40, 4, 3),
        Poison::Regular => (32, 5, 3),
        Poison::Greater => (16, 6, 3),
        Poison::Deadly => (8, 7, 4),
        Poison::Lethal => (4, 9, 5),
    };
    Strength { one_in, least_damage, between_ticks: Duration::from_secs(seconds) }
}

pub fn poison_damage(level: Poison, hits: u16) -> u16 {
    let Strength { one_in, least_damage, .. } = strength(level);
    (1 + hits / one_in).clamp(least_damage, MOST_DAMAGE)
}

pub fn poison_level(mobile: &Mobile) -> Option<Poison> {
    mobile.fighter.poisoning.map(|poisoning| poisoning.level)
}

/// Only a stronger poison replaces one that is at work.
pub fn poison(world: &mut World, victim: MobileId, by: Option<MobileId>, level: Poison) -> Outcome {
    can_be_hurt(world, victim)?;
    if poison_level(world.mobile(victim)?) >= Some(level) {
        return Ok(());
    }
    let mobile = world.mobile_mut(victim)?;
    mobile.fighter.poisoning = Some(Poisoning { level, ticks_left: TICKS, by });
    mobile.conditions.edit().poisoned = true;
    world.tell(victim, POISONED);
    world.tell_others(
        victim,
        VIEW_RANGE,
        Event::Narration(LOOKS_ILL.with("victim", world.definite_name(victim)).into()),
    );
    resume(world, victim)
}

/// Returns whether there was any poison.
pub fn cure(world: &mut World, id: MobileId) -> bool {
    world.cancel_timer(id, &TICK);
    let Ok(mobile) = world.mobile_mut(id) else { return false };
    mobile.conditions.edit().poisoned = false;
    mobile.fighter.poisoning.take().is_some()
}

pub(super) fn resume(world: &mut World, id: MobileId) -> Outcome {
    if world.mobile(id)?.conditions.poisoned && world.timer_deadline(id, &TICK).is_none() {
        world.set_timer(id, &TICK, world.now() + FIRST_TICK);
    }
    Ok(())
}

fn tick(world: &mut World, id: MobileId) -> Outcome {
    let victim = world.present(id)?;
    let Some(Poisoning { level, ticks_left, by }) = victim.fighter.poisoning else { return Ok(()) };
    let damage = poison_damage(level, victim.hits.now);
    world.mobile_mut(id)?.fighter.poisoning = Some(Poisoning { level, ticks_left: ticks_left.saturating_sub(1), by });
    world.set_timer(id, &TICK, world.now() + strength(level).between_ticks);
    let wounded = wound(world, id, by.filter(|&by| world.exists(by.into())), damage, DamageCause::Poison);
    let is_spent = world.allow_refusal(wounded).is_none() || ticks_left <= 1;
    if is_spent && cure(world, id) && world.mobile(id)?.is_alive() {
        world.tell(id, WORN_OFF);
    }
    Ok(())
}
