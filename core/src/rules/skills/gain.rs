//! How a skill grows by use, under its own cap and the total.

use super::{levels::set, stats};
use crate::{
    model::{Lock, Mobile, MobileId, ScriptEvent, Skill, SkillValue, Time},
    protocol::Outcome,
    world::World,
};

/// Under this, every use teaches.
const BEGINNER: SkillValue = SkillValue::whole(10);
/// A characteristic gets a try at one in this many gains of a skill that calls on it.
const CHARACTERISTIC_CHANCE: f64 = 0.25;

/// What counts against the total cap.
pub fn total(mobile: &Mobile) -> SkillValue {
    let counted = mobile.skills.iter().filter(|(skill, _)| !skill.is_characteristic());
    SkillValue(counted.map(|(_, level)| level.value.0).sum())
}

fn total_cap(world: &World) -> SkillValue {
    SkillValue::whole(world.settings().ultima.skills.total_cap.0 as i32)
}

fn room(value: SkillValue, cap: SkillValue) -> f64 {
    (1.0 - value.points() / cap.points()).max(0.0)
}

/// The chance that a roll at these odds raises the skill.
pub fn gain_chance(value: SkillValue, total: SkillValue, total_cap: SkillValue, odds: f64, passed: bool) -> f64 {
    if value < BEGINNER {
        return 1.0;
    }
    let room = (room(total, total_cap) + room(value, Skill::CAP)) / 2.0;
    let challenge = (1.0 - odds) * if passed { 0.5 } else { 0.2 };
    ((room + challenge) / 2.0).max(0.01)
}

/// Only living players learn.
pub(super) fn learn(world: &mut World, id: MobileId, skill: Skill, odds: f64, passed: bool) -> Outcome {
    let learner = world.mobile(id)?;
    if !(learner.is_player() && learner.is_alive() && world.settings().ultima.skills.gain_enabled) {
        return Ok(());
    }
    let chance = gain_chance(learner.skill(skill), total(learner), total_cap(world), odds, passed);
    if world.dice.chance(chance) {
        raise(world, id, skill)?;
        for &characteristic in stats::characteristics(skill) {
            let room = room(world.mobile(id)?.skill(characteristic), Skill::CAP);
            if world.dice.chance(CHARACTERISTIC_CHANCE * room) {
                raise(world, id, characteristic)?;
            }
        }
    }
    if passed { stats::exercise(world, id, skill) } else { Ok(()) }
}

fn raise(world: &mut World, id: MobileId, skill: Skill) -> Outcome {
    let level = world.mobile(id)?.skills.level(skill);
    let step = if level.value <= BEGINNER { world.dice.roll(1..=4) } else { 1 };
    let is_rested = world.now() < world.player(id)?.learner.sleep_bonus_until;
    let step = if is_rested { step * 2 } else { step };
    let mut step = step.min(Skill::CAP.0 - level.value.0);
    if level.lock != Lock::Up || step <= 0 || world.ask_scripts(ScriptEvent::BeforeSkillGain, (id, skill)).is_err() {
        return Ok(());
    }
    if !skill.is_characteristic() {
        let (before, cap) = (total(world.mobile(id)?), total_cap(world));
        if before.0 + step > cap.0 || world.dice.chance(before.points() / cap.points()) {
            forget(world, id, step)?;
        }
        step = step.min(cap.0 - total(world.mobile(id)?).0);
    }
    if step > 0 {
        let value = SkillValue(level.value.0 + step);
        set(world, id, skill, value)?;
        world.tell_scripts(ScriptEvent::SkillGain, (id, skill, value.points()));
    }
    Ok(())
}

/// Doubles skill gain until then, unless it is doubled for longer already.
pub fn grant_sleep_bonus(world: &mut World, player: MobileId, until: Time) -> Outcome {
    let learner = &mut world.player_mut(player)?.learner;
    learner.sleep_bonus_until = learner.sleep_bonus_until.max(until);
    Ok(())
}

fn locked_down(learner: &Mobile) -> impl Iterator<Item = (Skill, SkillValue)> {
    let down = learner.skills.iter().filter(|(skill, level)| level.lock == Lock::Down && !skill.is_characteristic());
    down.map(|(skill, level)| (skill, level.value))
}

/// Takes so much from the skills that are locked down, as far as they go.
fn forget(world: &mut World, id: MobileId, mut tenths: i32) -> Outcome {
    for (skill, value) in locked_down(world.mobile(id)?).collect::<Vec<_>>() {
        let lost = tenths.min(value.0);
        if lost > 0 {
            set(world, id, skill, SkillValue(value.0 - lost))?;
            tenths -= lost;
        }
    }
    Ok(())
}

/// How much a lesson could add to a skill, if all that is locked down gave way.
pub fn room_to_learn(world: &World, learner: &Mobile, skill: Skill) -> SkillValue {
    let spare: i32 = locked_down(learner).map(|(_, value)| value.0).sum();
    if skill.is_characteristic() { Skill::CAP } else { SkillValue(total_cap(world).0 - total(learner).0 + spare) }
}

/// Raises a skill by a lesson that there is room for.
pub fn learn_to(world: &mut World, id: MobileId, skill: Skill, value: SkillValue) -> Outcome {
    set(world, id, skill, value)?;
    let excess = total(world.mobile(id)?).0 - total_cap(world).0;
    if skill.is_characteristic() { Ok(()) } else { forget(world, id, excess) }
}
