//! Rolls against a skill, from which it may grow.

use super::gain;
use crate::{
    model::{MobileId, Skill, SkillValue},
    world::World,
};

/// Fails below `min`, passes from `max`, and in between is a straight line. Only a roll in between teaches.
pub fn check(world: &mut World, mobile: MobileId, skill: Skill, min: SkillValue, max: SkillValue) -> bool {
    let value = world.mobile(mobile).map_or(SkillValue(0), |mobile| mobile.skill(skill));
    let chance = || (value.points() - min.points()) / (max.points() - min.points());
    value >= max || (value >= min && check_chance(world, mobile, skill, chance()))
}

/// A roll at odds that the rule has worked out. A certainty teaches nothing.
pub fn check_chance(world: &mut World, mobile: MobileId, skill: Skill, chance: f64) -> bool {
    let passed = world.dice.chance(chance);
    if (0.0..1.0).contains(&chance) {
        let learned = gain::learn(world, mobile, skill, chance, passed);
        world.expect_success("learning a skill", learned);
    }
    passed
}

/// A roll over the skill's whole range, for a skill that grows by being leaned on.
pub fn practise(world: &mut World, mobile: MobileId, skill: Skill) -> bool {
    check(world, mobile, skill, SkillValue(0), Skill::CAP)
}
