//! Skills and stats.

use std::time::Duration;

use super::subject::Subject;
use crate::{
    model::{MobileId, Skill, Tenths},
    protocol::{Command, Message, Outcome},
    world::World,
};

const MUST_WAIT: Message = Message::cliloc(500118, "You must wait a few moments to use another skill.");
const READY_AT: &str = "skill.ready_at";

pub struct Skills;

impl Subject for Skills {
    fn permits(&self, world: &World, player: MobileId, command: &Command) -> Outcome {
        let Command::UseSkill { .. } = command else { return Ok(()) };
        let ready_at = world.seat(player)?.notes.get(READY_AT).and_then(|at| at.as_u64());
        MUST_WAIT.when(ready_at.is_some_and(|at| world.now().0 < at))
    }
}

/// Fails below `min`, passes from `max`, and in between is a straight line.
pub fn check(world: &mut World, mobile: MobileId, skill: Skill, min: Tenths, max: Tenths) -> bool {
    let value = world.mobile(mobile).map_or(Tenths(0), |mobile| mobile.skill(skill));
    value >= max || (value >= min && world.dice.chance(f64::from(value.0 - min.0) / f64::from(max.0 - min.0)))
}

/// Sets a skill, and tells its player.
pub fn set(world: &mut World, mobile: MobileId, skill: Skill, value: Tenths) -> Outcome {
    let skills = &mut world.mobile_mut(mobile)?.skills;
    skills.set(skill, value);
    let level = skills.level(skill);
    world.send(mobile, crate::protocol::Event::SkillChanged { skill, level });
    Ok(())
}

/// One wait covers all of a player's skills.
pub fn hold(world: &mut World, player: MobileId, span: Duration) -> Outcome {
    let ready_at = world.now() + span;
    world.seat_mut(player)?.notes.insert(READY_AT.into(), ready_at.0.into());
    Ok(())
}
