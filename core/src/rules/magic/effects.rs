//! What spells do to bodies at once, and how they look.

use super::cast::{self, TargetedSpell};
use crate::{
    content::magic::{SpellTarget, SpellVisual},
    model::Skill,
    protocol::{Effect, Event, Outcome},
    rules::{combat, skills},
    world::World,
};

crate::messages! {
    RESISTING("magic-resisting", cliloc 501783) = "You feel yourself resisting magical energy.";
    RESISTS("magic-resists") = "{ $victim } resists your { $spell }.";
    NOW_A_CRIME("magic-harm-now-a-crime") = "That has become a crime, so you let the spell fade.";
    YOU_HEAL("magic-you-heal") = "You heal { $patient } for { $hits }.";
    HEALS_YOU("magic-heals-you") = "{ $healer } heals you for { $hits }.";
    YOU_HEAL_YOURSELF("magic-you-heal-yourself") = "You heal yourself for { $hits }.";
}

/// From 0 to 1.
pub fn resist_chance(resisting: f64, magery: f64, circle: u8) -> f64 {
    (resisting / 5.0).max(resisting - (magery - 20.0) / 5.0 - 5.0 * f64::from(circle)) / 200.0
}

pub fn damage_factor(evaluating: f64, magery: f64, resisting: f64, on_a_beast: bool) -> f64 {
    let edge = (evaluating - resisting) / if evaluating > resisting { 500.0 } else { 200.0 };
    (1.0 + edge + (magery - 100.0) / 400.0) * if on_a_beast { 2.0 } else { 1.0 }
}

pub fn resists(world: &mut World, cast: &TargetedSpell) -> Outcome<bool> {
    let (spell, victim) = (cast::spell(world, &cast.spell)?, cast.subject());
    let power = world.mobile(cast.caster)?.skill(spell.school.skill()).points();
    let resisting = world.mobile(victim)?.skill(Skill::ResistingSpells).points();
    let resisted = world.dice.chance(resist_chance(resisting, power, spell.circle));
    skills::practise(world, victim, Skill::ResistingSpells);
    if resisted {
        world.tell(victim, RESISTING);
        world.narrate(cast.caster, RESISTS.with("victim", world.definite_name(victim)).with("spell", spell.name));
    }
    Ok(resisted)
}

/// Scales the damage by the skills of both. The rules of fighting are asked again, since a script may have waited.
pub fn harm(world: &mut World, cast: &TargetedSpell, base: f64) -> Outcome {
    let spell = cast::spell(world, &cast.spell)?;
    if !cast.is_reflected {
        combat::may_attack(world, cast.caster, cast.subject())?;
        // A caster who is still no criminal was within the law when the spell was paid for.
        let was_lawful = spell.target == SpellTarget::Foe && !combat::is_criminal(world, cast.caster);
        NOW_A_CRIME.when(was_lawful && combat::would_be_crime(world, cast.caster, cast.subject()))?;
    }
    let (caster, victim) = (world.mobile(cast.caster)?, world.mobile(cast.subject())?);
    let factor = damage_factor(
        caster.skill(Skill::EvaluatingIntelligence).points(),
        caster.skill(spell.school.skill()).points(),
        victim.skill(Skill::ResistingSpells).points(),
        !victim.is_player() && !victim.is_human(),
    );
    skills::practise(world, cast.caster, Skill::EvaluatingIntelligence);
    combat::hurt(world, cast.subject(), cast.attacker(), ((base * factor) as u16).max(1), &spell.name)
}

pub fn heal(world: &mut World, cast: &TargetedSpell, points: u16) -> Outcome {
    let (healer, patient) = (cast.caster, world.present(cast.subject())?.id);
    let healed = combat::heal(world, patient, points)?;
    if patient == healer {
        world.narrate(healer, YOU_HEAL_YOURSELF.with("hits", healed));
    } else {
        world.narrate(healer, YOU_HEAL.with("patient", world.definite_name(patient)).with("hits", healed));
        world.narrate(patient, HEALS_YOU.with("healer", world.definite_name(healer)).with("hits", healed));
    }
    Ok(())
}

pub fn show(world: &mut World, cast: &TargetedSpell) -> Outcome {
    let (spell, mobile) = (cast::spell(world, &cast.spell)?, cast.subject());
    let (from, at) = ((cast.caster, world.position_of(cast.caster)?), world.position_of(mobile)?);
    let effect = spell.effect.map(|visual| match visual {
        SpellVisual::Flying(graphic) => Effect::Flying { graphic, from, to: (mobile, at) },
        SpellVisual::Around(graphic) => Effect::Around { graphic, mobile, at },
        SpellVisual::Lightning => Effect::Lightning { mobile, at },
    });
    if let Some(effect) = effect {
        world.send_around(at, Event::Effect(effect));
    }
    world.play_sound(at, spell.sound);
    Ok(())
}
