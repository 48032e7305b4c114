//! Town guards, who kill in one blow. Some stand at a post, and others come when they are called.

use crate::{
    content::mobiles::Temperament,
    model::{LedgerReason, Mobile, MobileId, Notoriety, Position},
    protocol::{Animation, Effect, Event, MoveKind, Outcome},
    rules::{
        combat::{
            damage::{DamageCause, show_blow},
            death::dying::kill,
            moods,
        },
        creation, movement, speech,
    },
    world::{StoredTimer, World},
};

crate::messages! {
    REGRET("combat-guards-regret", cliloc 500131) = "Thou wilt regret thine actions, swine!";
    UNGUARDED("combat-guards-unguarded") = "No guard can hear you here.";
    ALL_QUIET("combat-guards-all-quiet") = "The guards see no wrongdoer near you.";
}

const CALLED_GUARD: &str = "town_guard";
const CALL_TILES: u16 = 14;
const WATCH_TILES: u16 = 8;
const PUFF_GRAPHIC: u16 = 0x3728;
const PUFF_SOUND: u16 = 0x1FE;

pub const STAND_DOWN: StoredTimer = StoredTimer::on_mobile("combat.guard", stand_down);

pub fn is_guarded(world: &World, at: Position) -> bool {
    world.settings().ultima.crime.guards_enabled && world.content.places.rule_holds("guarded", at)
}

/// Followers are never wanted, whatever their kind or their owner's colour.
fn is_wanted(world: &World, suspect: &Mobile) -> bool {
    let is_outlaw = matches!(world.notoriety(None, suspect), Notoriety::Criminal | Notoriety::Murderer);
    let is_monster = world.mobile_template(suspect).temperament == Temperament::Hostile;
    (is_outlaw || is_monster)
        && suspect.service.is_none()
        && suspect.is_alive()
        && !suspect.conditions.hidden
        && !suspect.power().is_staff()
        && is_guarded(world, suspect.position)
}

fn wanted_near(world: &World, centre: Position, tiles: u16) -> Vec<MobileId> {
    world.mobiles_where(centre, tiles, |suspect| is_wanted(world, suspect))
}

/// Someone has said "guards".
pub fn call(world: &mut World, caller: MobileId) -> Outcome {
    let here = world.position_of(caller)?;
    if !world.mobile(caller)?.is_alive() {
        return Ok(());
    }
    let wanted = if is_guarded(world, here) { wanted_near(world, here, CALL_TILES) } else { Vec::new() };
    if wanted.is_empty() {
        world.narrate(caller, if is_guarded(world, here) { ALL_QUIET } else { UNGUARDED });
    }
    for culprit in wanted {
        let guard = creation::unplaced_creature(world, CALLED_GUARD, None)?;
        strike(world, guard, culprit)?;
    }
    Ok(())
}

/// Returns whether the guard struck. One who has left a post keeps no watch, and so is never led across the town.
pub fn watch(world: &mut World, guard: MobileId) -> Outcome<bool> {
    if world.timer_deadline(guard, &STAND_DOWN).is_some() || !moods::take_a_look(world, guard, moods::LOOK_INTERVAL)? {
        return Ok(false);
    }
    let post = world.position_of(guard)?;
    let seen = wanted_near(world, post, WATCH_TILES).into_iter().find(|&it| world.in_line_of_sight(guard, it));
    let Some(culprit) = seen else { return Ok(false) };
    world.mobile_mut(guard)?.fighter.returns_to = Some(post);
    strike(world, guard, culprit)?;
    Ok(true)
}

fn strike(world: &mut World, guard: MobileId, culprit: MobileId) -> Outcome {
    world.set_timer(guard, &STAND_DOWN, world.now() + world.settings().ultima.crime.guard_seconds.duration());
    let at = world.position_of(culprit)?;
    appear(world, guard, movement::spot_beside(world, at).unwrap_or(at))?;
    world.face(guard, at)?;
    speech::say(world, guard, REGRET)?;
    world.animate(guard, Animation::SwingTwoHanded);
    let damage = std::mem::take(&mut world.mobile_mut(culprit)?.hits.now);
    show_blow(world, culprit, Some(guard), Some(damage), DamageCause::Melee)?;
    kill(world, culprit, Some(guard))
}

fn appear(world: &mut World, guard: MobileId, at: Position) -> Outcome {
    world.send_around(at, Event::Effect(Effect::At { graphic: PUFF_GRAPHIC, at }));
    world.play_sound(at, PUFF_SOUND);
    world.place(guard, at, MoveKind::Jumped)
}

fn stand_down(world: &mut World, guard: MobileId) -> Outcome {
    match world.mobile_mut(guard)?.fighter.returns_to.take() {
        Some(post) => appear(world, guard, post),
        None => world.remove_mobile(guard, LedgerReason::CREATURE_KITS),
    }
}
