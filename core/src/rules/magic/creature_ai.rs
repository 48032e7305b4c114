//! Which spell a creature casts in a fight, and when.

use std::time::Duration;

use super::{aiming::RANGE, casting};
use crate::{
    content::magic::{CastingTactic, Spell, SpellTarget, SpellTemplates},
    model::{Dice, Key, Mobile, MobileId, Skill},
    protocol::{Outcome, Target},
    rules::{combat, refusals::in_reach},
    world::World,
};

const CASTS: &str = "casts";
/// Of all damage spells together, beside the weights of the others.
const DAMAGE_WEIGHT: u16 = 8;

/// `variation` is from 0.75 to 1.25.
pub fn pause_between_casts(magery: f64, variation: f64) -> Duration {
    Duration::from_secs_f64((6.0 - variation * 0.03 * magery).clamp(0.0, 6.0))
}

pub fn highest_circle(magery: f64) -> u8 {
    (((magery + 20.0) * 7.0 / 100.0) as u8).clamp(1, 8)
}

/// Returns whether the turn is used. If not, it is left for chasing.
pub(super) fn think(world: &mut World, id: MobileId) -> Outcome<bool> {
    let creature = world.present(id)?;
    let Some(opponent) = combat::opponent(creature) else { return Ok(false) };
    if casting::stands_still(world, id) {
        return Ok(true);
    }
    let is_tame = creature.service.as_ref().is_some_and(|service| service.tamed().is_some());
    if world.now() < creature.caster.next_choice || is_tame || !world.is_a(id, CASTS) {
        return Ok(false);
    }
    in_reach(world, id, opponent, RANGE)?;
    let (situation, content) = (Situation::of(creature), world.content.clone());
    let Some((spell_id, spell)) = choose(&content.magic, &situation, &mut world.dice) else { return Ok(false) };
    let pause = pause_between_casts(situation.magery, world.dice.roll(0.75..=1.25));
    world.mobile_mut_untracked(id)?.caster.next_choice = world.now() + pause;
    let target = if spell.target == SpellTarget::Foe { opponent } else { id };
    casting::begin(world, id, spell_id, None, Some(Target::Entity(target.into())))?;
    Ok(true)
}

/// What a creature weighs when it chooses a spell.
struct Situation {
    magery: f64,
    is_poisoned: bool,
    hits_lost: u16,
}

impl Situation {
    fn of(creature: &Mobile) -> Situation {
        Situation {
            magery: creature.skill(Skill::Magery).points(),
            is_poisoned: creature.conditions.poisoned,
            hits_lost: creature.hits.max.saturating_sub(creature.hits.now),
        }
    }
}

fn choose<'a>(magic: &'a SpellTemplates, situation: &Situation, dice: &mut Dice) -> Option<(&'a Key, &'a Spell)> {
    let (mut cure, mut heals, mut weighted, mut damaging) = (None, Vec::new(), Vec::new(), Vec::new());
    for known @ (_, spell) in magic.all() {
        match spell.tactic {
            Some(CastingTactic::Cure) => cure = cure.or(Some(known)),
            Some(CastingTactic::Heal(from)) if situation.hits_lost > from => heals.push((from, known)),
            Some(CastingTactic::Weight(weight)) => weighted.push((weight, Some(known))),
            Some(CastingTactic::Damage) => damaging.push(known),
            _ => {}
        }
    }
    if situation.is_poisoned && cure.is_some() {
        return cure;
    }
    if let Some((_, heal)) = heals.into_iter().max_by_key(|&(from, _)| from)
        && dice.chance(situation.magery / 1000.0)
    {
        return Some(heal);
    }
    weighted.push((DAMAGE_WEIGHT, None));
    if let (_, Some(picked)) = *dice.pick_weighted(&weighted, |&(weight, _)| weight.into())? {
        return Some(picked);
    }
    // A circle with no damage spell falls back on the next below it.
    let drawn = dice.roll(1..=highest_circle(situation.magery));
    let circle = damaging.iter().map(|(_, spell)| spell.circle).filter(|&circle| circle <= drawn).max()?;
    damaging.retain(|(_, spell)| spell.circle == circle);
    dice.pick(&damaging).copied()
}
