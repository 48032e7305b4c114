//! How much each foe has angered a wild creature. Threat fades, so what was done last counts most.

use std::time::Duration;

use super::state::Threat;
use crate::{
    model::{Mobile, MobileId, Time},
    protocol::Outcome,
    world::World,
};

/// A creature keeps so many foes in mind, which bounds the cost of a blow in a crowd.
const MOST_FOES: usize = 8;
/// Threat that is not renewed falls to half in this time.
const HALVES_IN: Duration = Duration::from_secs(10);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(30);

fn faded(threat: &Threat, now: Time) -> f64 {
    let age = now.since(threat.renewed);
    if age >= FORGOTTEN_AFTER {
        return 0.0;
    }
    threat.points * HALVES_IN.div_duration_f64(HALVES_IN + age)
}

/// Players and their followers choose their own foes, and keep no threat.
pub(super) fn applies_to(world: &World, creature: &Mobile) -> bool {
    world.settings().ultima.combat.threat_enabled && !world.principal(creature).is_player()
}

pub fn threat_of(world: &World, creature: &Mobile, foe: MobileId) -> f64 {
    let known = creature.fighter.threats.iter().find(|threat| threat.foe == foe);
    known.map_or(0.0, |threat| faded(threat, world.now()))
}

/// The foes that it still remembers, the greatest threat first.
pub(super) fn foes_by_threat(world: &World, creature: &Mobile) -> Vec<MobileId> {
    let now = world.now();
    let mut threats = creature.fighter.threats.clone();
    threats.retain(|threat| faded(threat, now) > 0.0);
    threats.sort_by(|one, other| faded(other, now).total_cmp(&faded(one, now)));
    threats.into_iter().map(|threat| threat.foe).collect()
}

/// Points below zero take threat away. With its mind full, the creature forgets the least of its foes.
pub(super) fn add(world: &mut World, id: MobileId, foe: MobileId, points: f64) -> Outcome {
    let now = world.now();
    let threats = &mut world.mobile_mut_untracked(id)?.fighter.threats;
    if let Some(known) = threats.iter_mut().find(|threat| threat.foe == foe) {
        *known = Threat { foe, points: (faded(known, now) + points).max(0.0), renewed: now };
        return Ok(());
    }
    let new = Threat { foe, points: points.max(0.0), renewed: now };
    if threats.len() < MOST_FOES {
        threats.push(new);
    } else if let Some(least) = threats.iter_mut().min_by(|one, other| faded(one, now).total_cmp(&faded(other, now))) {
        *least = new;
    }
    Ok(())
}

pub(super) fn forget(world: &mut World, id: MobileId, foe: MobileId) -> Outcome {
    world.mobile_mut_untracked(id)?.fighter.threats.retain(|threat| threat.foe != foe);
    Ok(())
}

pub(super) fn forget_all(world: &mut World, id: MobileId) -> Outcome {
    world.mobile_mut_untracked(id)?.fighter.threats = Vec::new();
    Ok(())
}
