//! What a fight teaches. Each hit counts by how mighty the foe is, and one foe has only so much to teach.

use super::{attributes::rules_for, growth};
use crate::{
    content::careers::ExperienceRules,
    model::{Mobile, MobileId},
    protocol::Outcome,
    rules::combat,
    world::{VIEW_RANGE, World},
};

crate::messages! {
    TOO_EASY("careers-too-easy") = "{ $foe } was too weak to teach { $follower } anything.";
}

/// A follower learns whether it dealt the blow or took it.
pub(super) fn learn_from_blow(world: &mut World, victim: MobileId, attacker: MobileId, damage: u16) -> Outcome {
    let (Ok(struck), Ok(striker)) = (world.mobile(victim), world.mobile(attacker)) else { return Ok(()) };
    let (pupil, foe) = if striker.service.is_some() { (striker, struck) } else { (struck, striker) };
    if !growth::can_grow(world, pupil) || foe.is_player() || foe.service.is_some() || !is_watched(world, pupil) {
        return Ok(());
    }
    let (rules, has_dealt_it) = (&rules_for(world, pupil).experience, pupil.id == attacker);
    let weight = if has_dealt_it { 1.0 } else { rules.suffering.0 };
    let whole_foe = worth(rules, combat::might(world, foe) / combat::might(world, pupil)) * weight;
    if whole_foe == 0.0 {
        return Ok(());
    }
    let (pace, pupil, foe) = (learning_pace(world, pupil), pupil.id, foe.id);

    // However often it is healed, a foe teaches for its hits once.
    let foe = world.mobile_mut_untracked(foe)?;
    let (its_hits, given) = (foe.hits.max.max(1), &mut foe.lessons_given);
    let counted = if has_dealt_it { &mut given.hits_lost } else { &mut given.hits_dealt };
    let hits = damage.min(its_hits.saturating_sub(*counted));
    *counted += hits;
    growth::add_experience(world, pupil, (whole_foe * pace * f64::from(hits) / f64::from(its_hits)).round() as u32)
}

/// A follower that is left to fight by itself learns nothing.
fn is_watched(world: &World, follower: &Mobile) -> bool {
    let is_near_and_alive =
        |owner| combat::living(world, owner).is_ok() && world.within(VIEW_RANGE, owner, follower.id);
    follower.owner().is_some_and(is_near_and_alive)
}

/// Of all a foe's hits, when it has that share of the pupil's might.
fn worth(rules: &ExperienceRules, share: f64) -> f64 {
    let harmless = rules.harmless_below.0;
    f64::from(rules.equal_foe.0) * ((share - harmless) / (1.0 - harmless)).clamp(0.0, rules.most_per_foe.0)
}

fn learning_pace(world: &World, pupil: &Mobile) -> f64 {
    let career = pupil.career();
    let traits = career.traits().iter().filter_map(|id| world.content.careers.traits.get(id));
    let inborn: u32 = traits.filter_map(|it| it.learning_percent).map(|percent| percent.0).sum();
    let eager = career.eagerness_at(world.now()).map_or(0, |(percent, _)| percent);
    f64::from(100 + inborn + eager) * f64::from(world.settings().ultima.careers.experience_percent.0) / 10_000.0
}

/// An owner who sees a kill bring nothing is told why.
pub(super) fn explain_kill(world: &mut World, victim: MobileId, killer: MobileId) -> Outcome {
    let (foe, pupil) = (world.mobile(victim)?, world.mobile(killer)?);
    let Some(owner) = pupil.owner() else { return Ok(()) };
    let is_wild = !foe.is_player() && foe.service.is_none();
    if is_wild && growth::can_grow(world, pupil) && foe.lessons_given.hits_lost == 0 && is_watched(world, pupil) {
        world.tell(owner, TOO_EASY.with("foe", foe.definite_name()).with("follower", pupil.definite_name()));
    }
    Ok(())
}
