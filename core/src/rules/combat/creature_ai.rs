//! What a creature does about fights: it hunts, gives chase and runs away.

use std::time::Duration;

use super::{
    attacking::{attack, close_in},
    crime::{guards, standing::GUARD},
    fights::{may_attack, may_harm, stop_fighting},
    leash,
    moods::{LOOK_INTERVAL, is_beaten, is_withdrawing, stay_wary, take_a_look},
    opponents,
    state::{Fight, IdleBehaviour},
    swings,
};
use crate::{
    content::mobiles::Temperament,
    model::{Mobile, MobileId},
    protocol::Outcome,
    rules::{
        followers,
        movement::{self, StepResult},
        naming,
        pets::state::Order,
        spawning,
    },
    world::{VIEW_RANGE, World},
};

crate::messages! {
    COMES_FOR_YOU("combat-creature-comes-for-you") = "{ $hunter }, { $whereabouts }, comes for you!";
    COMES_FOR("combat-creature-comes-for") = "{ $hunter } goes for { $victim }!";
}

const SIGHT_TILES: u16 = 16;
const PATIENCE: Duration = Duration::from_secs(20);
const FLIGHT_TILES: u16 = 12;
/// How near its owner a follower must be to draw a hunter off.
const FRONT_LINE_TILES: u16 = 10;

/// Returns whether the turn is used.
pub(super) fn think(world: &mut World, id: MobileId) -> Outcome<bool> {
    let (now, creature) = (world.now(), world.present(id)?);
    if let Some(fight) = creature.fighter.fight {
        chase(world, id, fight)?;
        return Ok(true);
    }
    // No fight outlasts a restart, but the stance is stored.
    if creature.conditions.at_war {
        world.mobile_mut(id)?.conditions.edit().at_war = false;
        return Ok(false);
    }
    if creature.service.is_some() {
        return Ok(false);
    }
    match creature.fighter.mood {
        IdleBehaviour::Fleeing { from, until } if now < until && world.within(FLIGHT_TILES - 1, id, from) => {
            run_from(world, id, from)?;
            Ok(true)
        }
        IdleBehaviour::Wary { until } if now < until => Ok(true),
        _ if world.mobile_template(creature).has(GUARD) => guards::watch(world, id),
        _ => Ok(opponents::take_on_the_next(world, id)? || hunt(world, id)?),
    }
}

fn chase(world: &mut World, id: MobileId, fight: Fight) -> Outcome {
    let now = world.now();
    let progress = close_in(world, id, fight.opponent)?;
    // A follower runs, or it would never catch what flees.
    if let Some(owner) = world.mobile(id)?.owner().filter(|_| progress == StepResult::Moving) {
        if leash::give_up_chase(world, id, owner) {
            return Ok(());
        }
        close_in(world, id, fight.opponent)?;
    }
    if progress != StepResult::Blocked {
        world.mobile_mut_untracked(id)?.fighter.fight = Some(Fight { last_progress: now, ..fight });
        // What flees may be gone again before the fight's timer looks.
        if may_harm(world, id, fight.opponent).is_ok() {
            let swung = swings::swing_if_ready(world, id, fight.opponent);
            world.allow_refusal(swung);
        }
    } else if now.since(fight.last_progress) >= PATIENCE {
        stop_fighting(world, id);
        stay_wary(world, id)?;
    }
    Ok(())
}

/// Returns whether it found prey.
fn hunt(world: &mut World, id: MobileId) -> Outcome<bool> {
    let hunter = world.mobile(id)?;
    let (here, temperament) = (hunter.position, world.mobile_template(hunter).temperament);
    if !matches!(temperament, Temperament::Hostile | Temperament::HuntsEvil) || is_beaten(world, hunter) {
        return Ok(false);
    }
    // Or anyone could bring a monster to where others are safe, and leave it there.
    if spawning::is_astray(world, hunter) {
        return Ok(false);
    }
    if !take_a_look(world, id, LOOK_INTERVAL)? || world.players_near(here, VIEW_RANGE).is_empty() {
        return Ok(false);
    }
    let is_prey = |other: &Mobile| {
        let side = world.principal(other);
        let wanted = if temperament == Temperament::Hostile { side.is_player() } else { side.karma < 0 };
        wanted && !side.power().is_staff() && side.is_present()
    };
    let is_open = |&prey: &MobileId| may_harm(world, id, prey).is_ok() && world.in_line_of_sight(id, prey);
    let Some(prey) = world.mobiles_where(here, SIGHT_TILES, is_prey).into_iter().find(is_open) else {
        return Ok(false);
    };
    let prey = front_line(world, id, world.mobile(prey)?).unwrap_or(prey);
    let (hunter, victim) = (world.mobile(id)?, world.mobile(prey)?);
    match victim.owner() {
        Some(owner) => {
            world.narrate(owner, COMES_FOR.with("hunter", &hunter.name).with("victim", victim.definite_name()))
        }
        None => world.narrate(
            prey,
            COMES_FOR_YOU.with("hunter", &hunter.name).with("whereabouts", naming::whereabouts(victim.position, here)),
        ),
    }
    attack(world, id, prey)?;
    Ok(true)
}

/// The follower that a hunter must get past to reach a player or one in their company: a guard, or else one sturdier
/// than the player.
fn front_line(world: &World, hunter: MobileId, prey: &Mobile) -> Option<MobileId> {
    let player = world.principal(prey);
    if !world.settings().ultima.combat.guards_step_in || !world.within(FRONT_LINE_TILES, prey.id, player.id) {
        return None;
    }
    let is_on_guard = |follower: &Mobile| follower.service.as_ref().is_some_and(|it| it.order() == Order::Guard);
    let stands_before = |follower: &&Mobile| {
        (is_on_guard(follower) || (follower.hits.now > player.hits.now && !world.is_a(follower.id, "pack")))
            && !is_withdrawing(world, follower)
            && world.within(FRONT_LINE_TILES, follower.id, player.id)
            && may_attack(world, hunter, follower.id).is_ok()
            && world.in_line_of_sight(hunter, follower.id)
    };
    let in_front = followers::owned(world, player.id).filter(stands_before);
    in_front.max_by_key(|follower| (is_on_guard(follower), follower.hits.now)).map(|follower| follower.id)
}

fn run_from(world: &mut World, id: MobileId, threat: MobileId) -> Outcome {
    let creature = world.present(id)?;
    let away = world.position_of(threat)?.direction_to(creature.position).unwrap_or(creature.facing);
    for turn in [0, 1, -1, 2, -2] {
        let stepped = movement::step_creature(world, id, away.turned(turn), true);
        if world.allow_refusal(stepped).is_some() {
            break;
        }
    }
    Ok(())
}
