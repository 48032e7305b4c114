//! What a creature does about fights: it hunts, strikes back, gives chase and runs away.

use std::time::Duration;

use super::state::{Fight, Mood};
use super::{
    crime::guards,
    fights::{attack, call_off, close_in, engage, may_harm, opponent, stop_fighting},
    swings,
};
use crate::{
    content::mobiles::Temperament,
    model::{Mobile, MobileId},
    protocol::{Event, Outcome},
    rules::{
        movement::{self, Progress},
        naming,
        refusals::SILENT,
    },
    world::{VIEW_RANGE, World},
};

crate::messages! {
    FLEES("combat-flees") = "{ $name } turns and flees.";
    GIVES_UP("combat-gives-up") = "{ $name } gives up the chase rather than lose sight of you.";
    COMES_FOR_YOU("combat-comes-for-you") = "{ $hunter }, { $whereabouts }, comes for you!";
    COMES_FOR("combat-comes-for") = "{ $hunter } goes for { $victim }!";
}

const SIGHT_TILES: u16 = 16;
const LOOK_INTERVAL: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(20);
const WARINESS: Duration = Duration::from_secs(10);
/// A follower breaks off a chase that leads out of its owner's view, while it is near enough to find its way back.
const LEASH_TILES: u16 = 24;
const FLIGHT: Duration = Duration::from_secs(10);
const FLIGHT_TILES: u16 = 12;

/// Returns whether the turn is used.
pub(super) fn think(world: &mut World, id: MobileId) -> Outcome<bool> {
    let (now, creature) = (world.now(), world.present(id)?);
    match (creature.fighter.fight, creature.fighter.mood) {
        (Some(fight), _) => chase(world, id, fight).map(|()| true),
        // No fight outlasts a restart, but the stance is stored.
        _ if creature.conditions.at_war => world.mobile_mut(id).map(|it| it.conditions.at_war = false).map(|()| false),
        _ if creature.service.is_some() => Ok(false),
        (_, Mood::Fleeing { from, until }) if now < until && world.within(FLIGHT_TILES - 1, id, from) => {
            run_from(world, id, from).map(|()| true)
        }
        (_, Mood::Wary { until }) if now < until => Ok(true),
        _ if world.mobile_template(creature).has(guards::GUARD) => Ok(guards::watch(world, id).is_ok()),
        _ => Ok(hunt(world, id).is_ok()),
    }
}

fn chase(world: &mut World, id: MobileId, fight: Fight) -> Outcome {
    let now = world.now();
    let progress = close_in(world, id, fight.opponent)?;
    // A follower runs, or it would never catch what flees.
    if let Some(owner) = world.mobile(id)?.owner().filter(|_| progress == Progress::Moving) {
        if !world.within(VIEW_RANGE, id, owner) && world.within(LEASH_TILES, id, owner) {
            world.tell(owner, GIVES_UP.with("name", world.definite_name(id)));
            stop_fighting(world, id);
            return Ok(());
        }
        close_in(world, id, fight.opponent)?;
    }
    if progress != Progress::Blocked {
        world.mobile_mut_untracked(id)?.fighter.fight = Some(Fight { last_progress: now, ..fight });
        // What flees may be gone again before the fight's next beat.
        may_harm(world, id, fight.opponent).and_then(|()| swings::try_swing(world, id, fight.opponent)).ok();
    } else if now.since(fight.last_progress) >= PATIENCE {
        stop_fighting(world, id);
        stand_guard(world, id)?;
    }
    Ok(())
}

pub(super) fn stand_guard(world: &mut World, id: MobileId) -> Outcome {
    world.mobile_mut_untracked(id)?.fighter.mood = Mood::Wary { until: world.now() + WARINESS };
    Ok(())
}

/// Ends a creature's fights, and has it stand and start none for a while. A blow still rouses it.
pub fn calm(world: &mut World, id: MobileId, span: Duration) -> Outcome {
    call_off(world, id);
    world.mobile_mut_untracked(id)?.fighter.mood = Mood::Wary { until: world.now() + span };
    Ok(())
}

/// Refuses until it is time to look about again. What has just woken takes a moment before its first look.
pub(super) fn take_a_look(world: &mut World, id: MobileId) -> Outcome {
    SILENT.when(world.now() < world.mobile(id)?.fighter.next_look)?;
    put_off_looking(world, id)
}

pub(super) fn put_off_looking(world: &mut World, id: MobileId) -> Outcome {
    world.mobile_mut_untracked(id)?.fighter.next_look = world.now() + LOOK_INTERVAL;
    Ok(())
}

fn hunt(world: &mut World, id: MobileId) -> Outcome {
    let hunter = world.mobile(id)?;
    let (here, temperament) = (hunter.position, world.mobile_template(hunter).temperament);
    SILENT.unless(matches!(temperament, Temperament::Hostile | Temperament::HuntsEvil) && !is_beaten(world, hunter))?;
    take_a_look(world, id)?;
    SILENT.when(world.players_near(here, VIEW_RANGE).is_empty())?;
    let is_prey = |other: &Mobile| {
        let side = world.principal(other);
        let wanted = if temperament == Temperament::Hostile { side.is_player() } else { side.karma < 0 };
        wanted && !side.power().is_staff() && side.is_present()
    };
    let is_open = |&prey: &MobileId| may_harm(world, id, prey).is_ok() && world.in_line_of_sight(id, prey);
    let prey = world.mobiles_where(here, SIGHT_TILES, is_prey).into_iter().find(is_open).ok_or(SILENT)?;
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
    attack(world, id, prey)
}

/// Answers a hostile act. One who is fighting already turns only if the newcomer is the nearer.
pub(super) fn react(world: &mut World, id: MobileId, attacker: MobileId) -> Outcome {
    may_harm(world, id, attacker)?;
    let defender = world.mobile(id)?;
    let is_timid = world.mobile_template(defender).temperament == Temperament::Timid;
    if is_beaten(world, defender) || (is_timid && defender.service.is_none() && opponent(defender).is_none()) {
        return flee(world, id, attacker);
    }
    let distance = |other| world.position_of(other).map_or(u16::MAX, |at| at.distance(defender.position));
    let keeps_its_opponent = opponent(defender)
        .is_some_and(|current| world.principal(defender).is_player() || distance(current) <= distance(attacker).max(1));
    if keeps_its_opponent { Ok(()) } else { engage(world, id, attacker) }
}

/// Players and followers never lose heart.
fn is_beaten(world: &World, mobile: &Mobile) -> bool {
    let template = world.mobile_template(mobile);
    let percent = template.flee_at.unwrap_or(if template.has("animal") { 10 } else { 20 });
    !world.principal(mobile).is_player()
        && i32::from(mobile.hits.now) * 100 < i32::from(mobile.hits.max) * i32::from(percent)
}

pub(super) fn flee_if_beaten(world: &mut World, id: MobileId, from: MobileId) -> Outcome {
    if is_beaten(world, world.mobile(id)?) { flee(world, id, from) } else { Ok(()) }
}

fn flee(world: &mut World, id: MobileId, from: MobileId) -> Outcome {
    stop_fighting(world, id);
    let now = world.now();
    let was = std::mem::replace(
        &mut world.mobile_mut_untracked(id)?.fighter.mood,
        Mood::Fleeing { from, until: now + FLIGHT },
    );
    if !matches!(was, Mood::Fleeing { until, .. } if now < until) {
        // After the blow that it runs from, and only if it lives through that.
        world.then(move |world| {
            if world.mobile(id).is_ok_and(Mobile::is_alive) {
                world.tell_others(id, VIEW_RANGE, Event::Narration(FLEES.with("name", world.definite_name(id)).into()));
            }
        });
    }
    Ok(())
}

fn run_from(world: &mut World, id: MobileId, threat: MobileId) -> Outcome {
    let creature = world.present(id)?;
    let away = world.position_of(threat)?.direction_to(creature.position).unwrap_or(creature.facing);
    [0, 1, -1, 2, -2].into_iter().find_map(|turn| movement::step_creature(world, id, away.turned(turn), true).ok());
    Ok(())
}
