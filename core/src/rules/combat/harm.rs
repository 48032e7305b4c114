//! Losing hits and getting them back.

use super::{death::kill, fights, minds};
use crate::{
    model::MobileId,
    protocol::{Animation, Blow, Event, Outcome},
    rules::{refusals::SILENT, skills},
    world::{GameEvent, World},
};

pub(super) const POISON: &str = "poison";

/// Harm that no armour stops. It counts as a hostile act of whoever did it, so ask `may_attack` first.
pub fn hurt(world: &mut World, victim: MobileId, by: Option<MobileId>, damage: u16, cause: &str) -> Outcome {
    can_be_hurt(world, victim)?;
    by.into_iter().for_each(|by| fights::provoke(world, by, victim));
    wound(world, victim, by, damage, Some(cause).filter(|cause| !cause.is_empty()))
}

pub(super) fn can_be_hurt(world: &World, victim: MobileId) -> Outcome {
    let victim = world.present(victim)?;
    SILENT.unless(victim.is_alive() && !fights::is_invulnerable(world, victim))
}

pub(super) fn wound(
    world: &mut World,
    id: MobileId,
    by: Option<MobileId>,
    damage: u16,
    cause: Option<&str>,
) -> Outcome {
    can_be_hurt(world, id)?;
    let now = world.now();
    let victim = world.mobile_mut(id)?;
    victim.hits.add(-i32::from(damage));
    victim.fighter.last_hurt = Some(now);
    victim.conditions.hidden = false;
    // Whoever gave the poison answers for it, but is not seen to strike.
    show_blow(world, id, by.filter(|_| cause != Some(POISON)), Some(damage), cause)?;
    world.report(GameEvent::Hurt { victim: id, by, damage });
    let victim = world.mobile(id)?;
    if victim.hits.now == 0 {
        return kill(world, id, by);
    }
    world.play_sound(victim.position, world.mobile_template(victim).sounds.hurt);
    world.animate(id, Animation::Flinch);
    skills::recover(world, id)?;
    by.map_or(Ok(()), |by| minds::flee_if_beaten(world, id, by))
}

pub(super) fn show_blow(
    world: &mut World,
    defender: MobileId,
    attacker: Option<MobileId>,
    damage: Option<u16>,
    cause: Option<&str>,
) -> Outcome {
    let defender = world.present(defender)?;
    let blow = Blow {
        attacker: attacker.and_then(|id| Some((id, world.mobile(id).ok()?.name.clone()))),
        defender: (defender.id, defender.name.clone()),
        cause: cause.map(Into::into),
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
