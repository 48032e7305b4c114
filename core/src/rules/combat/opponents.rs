//! Whom a mobile fights when it has a choice: how it answers a blow, and when it turns from one foe to another.

use super::{
    attacking::engage,
    fights::{foes, may_attack, may_harm, opponent, stop_fighting},
    moods::{flee, is_beaten, is_withdrawing},
    state::IdleBehaviour,
    threat::{self, threat_of},
};
use crate::{
    content::mobiles::Temperament,
    model::{Mobile, MobileId},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    TURNS_FROM_YOU("combat-creature-turns-from-you") = "{ $creature } turns from you to { $foe }.";
    TURNS_ON_YOU("combat-creature-turns-on-you") = "{ $creature } turns on you!";
}

/// Of any hostile act, whether or not it lands. Each hit taken adds one more.
const THREAT_OF_AN_ATTACK: f64 = 5.0;
/// A foe takes another's place with this many times its threat, so that a creature does not waver between equals.
const LEAD_TO_TURN: f64 = 1.3;
/// The threat of a foe that is beside the creature counts this many times.
const WEIGHT_WHEN_NEAR: f64 = 2.0;
/// A follower that steps in gains this many times its owner's threat.
const LEAD_OF_A_RESCUER: f64 = 2.0;

/// Answers a hostile act.
pub(super) fn react(world: &mut World, id: MobileId, attacker: MobileId) -> Outcome {
    if may_harm(world, id, attacker).is_err() {
        return Ok(());
    }
    let defender = world.mobile(id)?;
    if is_withdrawing(world, defender) {
        return Ok(());
    }
    let is_timid = world.mobile_template(defender).temperament == Temperament::Timid;
    if is_beaten(world, defender) || (is_timid && defender.service.is_none() && opponent(defender).is_none()) {
        return flee(world, id, attacker);
    }
    if threat::applies_to(world, defender) {
        return weigh_attack(world, id, attacker);
    }
    let distance = |other| world.position_of(other).map_or(u16::MAX, |at| at.distance(defender.position));
    let keeps_its_opponent = opponent(defender)
        .is_some_and(|current| world.principal(defender).is_player() || distance(current) <= distance(attacker).max(1));
    if keeps_its_opponent { Ok(()) } else { engage(world, id, attacker) }
}

fn weigh_attack(world: &mut World, id: MobileId, attacker: MobileId) -> Outcome {
    let (creature, striker) = (world.mobile(id)?, world.mobile(attacker)?);
    let mut points = THREAT_OF_AN_ATTACK * threat_rate(world, striker);
    if let Some(current) = opponent(creature).filter(|&current| current != attacker) {
        let is_beside_it = world.within(1, id, attacker);
        if is_beside_it && striker.owner() == Some(current) {
            points += threat_of(world, creature, current) * LEAD_OF_A_RESCUER;
        }
        // Else an archer whom it cannot get at would hold it still for others to cut down.
        if is_beside_it && creature.trail.failures() > 0 && !world.within(1, id, current) {
            threat::forget(world, id, current)?;
        }
    }
    add_threat(world, id, attacker, points)
}

/// A creature that is fighting minds a wound as much as it hurts.
pub(super) fn weigh_wound(world: &mut World, id: MobileId, by: MobileId, damage: u16) -> Outcome {
    if opponent(world.mobile(id)?).is_none() || may_harm(world, id, by).is_err() {
        return Ok(());
    }
    add_threat(world, id, by, f64::from(damage) * threat_rate(world, world.mobile(by)?))
}

fn threat_rate(world: &World, attacker: &Mobile) -> f64 {
    if attacker.service.is_some() { world.settings().ultima.combat.follower_threat.0 } else { 1.0 }
}

/// A wild creature goes for this foe if it has no other, or if this one is now the greater threat by far.
pub fn add_threat(world: &mut World, id: MobileId, foe: MobileId, points: f64) -> Outcome {
    if !threat::applies_to(world, world.mobile(id)?) {
        return Ok(());
    }
    may_harm(world, id, foe)?;
    threat::add(world, id, foe, points)?;
    let creature = world.mobile(id)?;
    let weighed = |foe| threat_of(world, creature, foe) * if world.within(1, id, foe) { WEIGHT_WHEN_NEAR } else { 1.0 };
    match opponent(creature) {
        None if points > 0.0 => engage(world, id, foe),
        Some(current) if current != foe && weighed(foe) > weighed(current) * LEAD_TO_TURN => {
            turn(world, id, current, foe)
        }
        _ => Ok(()),
    }
}

fn turn(world: &mut World, id: MobileId, from: MobileId, to: MobileId) -> Outcome {
    if world.is_online(from) || world.is_online(to) {
        let creature = world.definite_name(id);
        world.narrate(from, TURNS_FROM_YOU.with("creature", &creature).with("foe", world.definite_name(to)));
        world.narrate(to, TURNS_ON_YOU.with("creature", creature));
    }
    engage(world, id, to)
}

fn greatest_threat(world: &World, id: MobileId) -> Outcome<Option<MobileId>> {
    let foes = threat::foes_by_threat(world, world.mobile(id)?);
    Ok(foes.into_iter().find(|&foe| may_attack(world, id, foe).is_ok()))
}

/// One whose opponent is gone takes on the next. Returns whether there was one.
pub(super) fn take_on_the_next(world: &mut World, id: MobileId) -> Outcome<bool> {
    if world.mobile(id)?.fighter.threats.is_empty() {
        return Ok(false);
    }
    let Some(foe) = greatest_threat(world, id)? else {
        threat::forget_all(world, id)?;
        return Ok(false);
    };
    engage(world, id, foe)?;
    Ok(true)
}

/// Calls a follower out of its fight. For a while it strikes back at nobody, and its foes turn to any other attacker.
pub fn withdraw(world: &mut World, id: MobileId) -> Outcome {
    let (span, pursuers) = (world.settings().ultima.combat.withdraw_seconds.duration(), foes(world, id));
    let is_in_a_fight = opponent(world.mobile(id)?).is_some() || !pursuers.is_empty();
    stop_fighting(world, id);
    if !is_in_a_fight || span.is_zero() {
        return Ok(());
    }
    world.mobile_mut_untracked(id)?.fighter.mood = IdleBehaviour::Withdrawing { until: world.now() + span };
    for pursuer in pursuers {
        threat::forget(world, pursuer, id)?;
        if let Some(next) = greatest_threat(world, pursuer)? {
            turn(world, pursuer, id, next)?;
        }
    }
    Ok(())
}

/// Ends a fight and any withdrawal, so that the follower defends itself where it is.
pub fn stand_ground(world: &mut World, id: MobileId) -> Outcome {
    stop_fighting(world, id);
    world.mobile_mut_untracked(id)?.fighter.mood = IdleBehaviour::AtEase;
    Ok(())
}
