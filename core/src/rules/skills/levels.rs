//! Changes a skill's value or lock, and tells its player.

use crate::{
    model::{MobileId, Skill, SkillLevel, SkillValue},
    protocol::{Event, Outcome},
    world::World,
};

pub fn set(world: &mut World, mobile: MobileId, skill: Skill, value: SkillValue) -> Outcome {
    change(world, mobile, skill, |level| level.value = value)
}

pub(super) fn change(
    world: &mut World,
    mobile: MobileId,
    skill: Skill,
    change: impl FnOnce(&mut SkillLevel),
) -> Outcome {
    let level = world.mobile_mut(mobile)?.skills.level_mut(skill);
    change(level);
    let level = *level;
    world.send(mobile, Event::SkillChanged { skill, level });
    Ok(())
}
