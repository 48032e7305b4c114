//! Levels, and what each brings.

use std::time::Duration;

use strum::IntoEnumIterator;

use super::{
    attributes::{self, rules_for},
    state::Attribute,
    training,
};
use crate::{
    model::{Mobile, MobileId, Skill, SkillValue, words},
    protocol::{Effect, Event, Outcome},
    rules::hirelings,
    world::{GameEvent, World},
};

crate::messages! {
    NO_GROWTH("careers-no-growth") = "{ $creature } can grow no further.";
    LEVEL_GAINED("careers-level-gained") = "{ $follower } has grown to level { $level }: { $gains }.";
    GAIN("careers-gain") = "{ $attribute } +{ $points }";
    SKILLS_ONLY("careers-skills-only") = "better skills";
    POINTS_TO_SPEND("careers-points-to-spend") = "There { $points ->
        [one] is { $points } training point
       *[other] are { $points } training points
    } to spend: `train { $name }`.";
}

const SPARKLE_GRAPHIC: u16 = 0x375A;
const LEVEL_SOUND: u16 = 0x1EA;
const MOST_EAGERNESS: u32 = 1000;

/// Pets and hirelings do, and summons do not.
pub(super) fn has_career(creature: &Mobile) -> bool {
    creature.service.as_ref().is_some_and(|service| !service.is_summoned())
}

pub(super) fn can_grow(world: &World, creature: &Mobile) -> bool {
    has_career(creature) && world.settings().ultima.careers.growth && next_level_at(world, creature).is_some()
}

pub fn check_can_grow(world: &World, id: MobileId) -> Outcome {
    let creature = world.mobile(id)?;
    NO_GROWTH.with("creature", creature.definite_name()).unless(can_grow(world, creature))
}

/// The experience that the next level takes. `None` at the highest.
pub fn next_level_at(world: &World, creature: &Mobile) -> Option<u32> {
    rules_for(world, creature).levels.get(creature.career().levels_gained as usize).copied()
}

pub fn add_experience(world: &mut World, id: MobileId, points: u32) -> Outcome {
    let creature = world.mobile(id)?;
    if points == 0 || !can_grow(world, creature) {
        return Ok(());
    }
    let levels = &rules_for(world, creature).levels;
    let experience = creature.career().experience.saturating_add(points).min(levels.last().copied().unwrap_or(0));
    let earned = levels.partition_point(|&needed| needed <= experience) as u32;
    let career = world.mobile_mut(id)?.career_mut();
    career.experience = experience;
    if earned > career.levels_gained { gain_levels(world, id, earned) } else { Ok(()) }
}

/// It takes the place of any eagerness that the creature has.
pub fn make_eager(world: &mut World, id: MobileId, percent: u32, span: Duration) -> Outcome {
    check_can_grow(world, id)?;
    let until = world.now() + span;
    world.mobile_mut(id)?.career_mut().eagerness = Some((percent.min(MOST_EAGERNESS), until));
    Ok(())
}

fn gain_levels(world: &mut World, id: MobileId, levels_gained: u32) -> Outcome {
    let follower = world.mobile(id)?;
    let (before, wage_before) = (follower.career().clone(), hirelings::wage(follower));
    let new_levels = levels_gained - before.levels_gained;
    raise_skills(world, id, new_levels)?;
    world.mobile_mut(id)?.career_mut().levels_gained = levels_gained;
    attributes::settle(world, id)?;

    let follower = world.mobile(id)?;
    let mut gains = Vec::new();
    for attribute in Attribute::iter() {
        let points = follower.career().bonus(attribute).saturating_sub(before.bonus(attribute));
        if points > 0 {
            gains.push(GAIN.with("attribute", attributes::name(attribute)).with("points", points).to_string());
        }
    }
    announce(world, id, if gains.is_empty() { SKILLS_ONLY.to_string() } else { gains.join(", ") })?;
    let follower = world.mobile(id)?;
    if let Some(player) = follower.owner() {
        let to = follower.template.clone();
        for _ in 0..new_levels {
            world.report(GameEvent::Did { player, deed: "grow", to: to.clone() });
        }
    }
    hirelings::follow_skills(world, id, wage_before)
}

fn raise_skills(world: &mut World, id: MobileId, levels: u32) -> Outcome {
    let follower = world.mobile(id)?;
    let (rules, kind) = (&rules_for(world, follower).skills, world.mobile_template(follower));
    let known = rules.if_known.iter().filter(|&&skill| follower.skill(skill).0 > 0);
    let mut raised = Vec::new();
    for &skill in rules.always.iter().chain(known) {
        let best_of_kind = kind.skills.get(&skill).map_or(0, |roll| roll.max());
        let cap = SkillValue::whole(best_of_kind + rules.above_kind.0 as i32).min(Skill::CAP);
        let value = follower.skill(skill);
        let grown = SkillValue::from_points(value.points() + rules.per_level.0 * f64::from(levels));
        raised.push((skill, grown.min(cap).max(value)));
    }
    let follower = world.mobile_mut(id)?;
    for (skill, value) in raised {
        follower.skills.set(skill, value);
    }
    Ok(())
}

fn announce(world: &mut World, id: MobileId, gains: String) -> Outcome {
    let follower = world.mobile(id)?;
    let (level, points) = (follower.career().level(), training::points_left(world, follower));
    let news = LEVEL_GAINED.with("follower", follower.definite_name()).with("level", level).with("gains", gains);
    let hint = POINTS_TO_SPEND.with("points", points).with("name", words::without_article(&follower.name));
    let owner = follower.owner();
    if let Ok(at) = world.position_of(id) {
        world.play_sound(at, LEVEL_SOUND);
        world.send_around(at, Event::Effect(Effect::Around { graphic: SPARKLE_GRAPHIC, mobile: id, at }));
    }
    if let Some(owner) = owner {
        world.tell_or_keep(owner, news);
        if points > 0 {
            world.tell(owner, hint);
        }
    }
    Ok(())
}
