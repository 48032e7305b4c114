//! Losing hits and getting them back.

use super::{
    credit,
    death::dying::kill,
    fights::{self, can_be_hurt},
    moods,
};
use crate::{
    model::{MobileId, ScriptEvent},
    protocol::{Animation, Blow, Event, Outcome},
    rules::skills,
    world::{GameEvent, World},
};

crate::messages! {
    POISON("combat-cause-poison") = "poison";
}

#[derive(Clone, Copy)]
pub(super) enum DamageCause<'a> {
    /// A weapon in the hand, a fist or a bite.
    Melee,
    /// What players are told that it was: `an arrow`, `Fireball`.
    Named(&'a str),
    Poison,
}

/// Harm that no armour stops. It counts as a hostile act of whoever did it, so ask `may_attack` first.
pub fn hurt(world: &mut World, victim: MobileId, by: Option<MobileId>, damage: u16, cause: &str) -> Outcome {
    can_be_hurt(world, victim)?;
    if let Some(by) = by.filter(|&by| world.exists(by.into())) {
        fights::provoke(world, by, victim)?;
    }
    wound(world, victim, by, damage, if cause.is_empty() { DamageCause::Melee } else { DamageCause::Named(cause) })
}

pub(super) fn wound(world: &mut World, id: MobileId, by: Option<MobileId>, damage: u16, cause: DamageCause) -> Outcome {
    match final_damage(world, id, by, damage, cause)? {
        Some(damage) => take_hits(world, id, by, damage, cause),
        None => Ok(()),
    }
}

/// What modifiers and scripts make of it. `None` if they leave nothing.
pub(super) fn final_damage(
    world: &mut World,
    id: MobileId,
    by: Option<MobileId>,
    damage: u16,
    cause: DamageCause,
) -> Outcome<Option<u16>> {
    can_be_hurt(world, id)?;
    let kind = match cause {
        DamageCause::Melee => "melee",
        DamageCause::Named(_) => "other",
        DamageCause::Poison => "poison",
    };
    let modified = (f64::from(damage) * world.mobile(id)?.modifiers.factor(|it| it.damage_taken)).round() as u16;
    let left = world.damage_after_scripts(id, by, modified, kind);
    Ok((left > 0 || damage == 0).then_some(left))
}

pub(super) fn take_hits(
    world: &mut World,
    id: MobileId,
    by: Option<MobileId>,
    damage: u16,
    cause: DamageCause,
) -> Outcome {
    let is_spared =
        damage >= world.mobile(id)?.hits.now && world.ask_scripts(ScriptEvent::BeforeDeath, (id, by)).is_err();
    if let Some(by) = by {
        credit::note_wound(world, id, by, damage)?;
    }
    let now = world.now();
    let victim = world.mobile_mut(id)?;
    victim.hits.add(-i32::from(damage));
    if is_spared {
        victim.hits.now = 1;
    }
    victim.fighter.last_hurt = Some(now);
    victim.conditions.edit().hidden = false;
    show_blow(world, id, by, Some(damage), cause)?;
    world.report(GameEvent::Hurt { victim: id, by, damage });
    let victim = world.mobile(id)?;
    if victim.hits.now == 0 {
        return kill(world, id, by);
    }
    world.play_sound(victim.position, world.mobile_template(victim).sounds.hurt);
    world.animate(id, Animation::Flinch);
    skills::recover(world, id)?;
    if let Some(by) = by {
        moods::flee_if_beaten(world, id, by)?;
    }
    Ok(())
}

pub(super) fn show_blow(
    world: &mut World,
    defender: MobileId,
    attacker: Option<MobileId>,
    damage: Option<u16>,
    cause: DamageCause,
) -> Outcome {
    let defender = world.present(defender)?;
    let (attacker, cause) = match cause {
        DamageCause::Melee => (attacker, None),
        DamageCause::Named(name) => (attacker, Some(name.into())),
        // Whoever gave the poison answers for it, but is not seen to strike.
        DamageCause::Poison => (None, Some(POISON.to_string().into())),
    };
    let blow = Blow {
        attacker: attacker.and_then(|id| Some((id, world.mobile(id).ok()?.name.clone()))),
        defender: (defender.id, defender.name.clone()),
        cause,
        damage,
        health: defender.hits.percent(),
    };
    world.send_around(defender.position, Event::Blow(Box::new(blow)));
    Ok(())
}

/// Returns the hits that it gave back, which for the dead is none.
pub fn heal(world: &mut World, id: MobileId, points: u16) -> Outcome<u16> {
    let patient = world.mobile_mut(id)?;
    let before = patient.hits.now;
    if patient.is_alive() {
        patient.hits.add(points.into());
    }
    Ok(patient.hits.now.saturating_sub(before))
}
