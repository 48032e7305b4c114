//! Starts a fight and keeps it going: a timer swings when it can, and walks a player after the opponent.

use std::time::Duration;

use super::{
    crime::standing,
    equipment::weapon_of,
    fights::{GIVE_UP_TILES, lapse_time, may_attack, may_harm, stop_fighting},
    moods,
    state::{Fight, IdleBehaviour},
    swings,
};
use crate::{
    model::{Mobile, MobileId, Time},
    protocol::{Event, MoveKind, Outcome},
    rules::{
        movement::{self, StepResult},
        skills,
    },
    world::{GameEvent, World},
};

crate::messages! {
    INNOCENT_AGAIN("combat-innocent-again") = "The fight with { $opponent } ends, since another blow would be a crime.";
}

/// How often a fighter who cannot swing yet looks again.
const CHECK_INTERVAL: Duration = Duration::from_millis(250);

/// Starts a fight. Where that is a crime, a follower's falls on its owner.
pub fn attack(world: &mut World, attacker: MobileId, defender: MobileId) -> Outcome {
    may_attack(world, attacker, defender)?;
    standing::answer_for(world, attacker, defender)?;
    engage(world, attacker, defender)
}

/// Makes the one the other's opponent. The first swing comes at once, if it is in reach.
pub(super) fn engage(world: &mut World, id: MobileId, opponent: MobileId) -> Outcome {
    let (now, lapses) = (world.now(), lapse_time(world));
    let began_lawfully = !standing::would_be_crime(world, id, opponent);
    let mobile = world.mobile_mut(id)?;
    let before = mobile.fighter.fight;
    if before.is_some_and(|fight| fight.opponent == opponent) {
        return Ok(());
    }
    let ends_in_peace = !mobile.is_player() || before.is_some_and(|fight| fight.ends_in_peace);
    mobile.conditions.edit().at_war |= !mobile.is_player();
    mobile.fighter.fight =
        Some(Fight { opponent, lapses, last_progress: now, pursuing_from: None, ends_in_peace, began_lawfully });
    mobile.fighter.mood = IdleBehaviour::AtEase;
    mobile.fighter.fight_count = mobile.fighter.fight_count.wrapping_add(1);
    let (fight_count, mobile) = (mobile.fighter.fight_count, world.mobile(id)?);
    if before.is_none() {
        world.play_sound(mobile.position, world.mobile_template(mobile).sounds.start_attack);
    }
    world.send(id, Event::Opponent(Some(opponent)));
    world.report(GameEvent::Engaged { attacker: id, defender: opponent });
    world.then(move |world| {
        let outcome = continue_fight(world, id, fight_count);
        world.expect_success("the start of a fight", outcome);
    });
    Ok(())
}

/// None if that fight has ended, or another has taken its place.
fn current_fight(world: &World, id: MobileId, fight_count: u32) -> Option<Fight> {
    let state = &world.mobile(id).ok()?.fighter;
    state.fight.filter(|_| state.fight_count == fight_count)
}

/// Ends the fight, or swings if it is time, and looks again soon.
fn continue_fight(world: &mut World, id: MobileId, fight_count: u32) -> Outcome {
    let Some(fight) = current_fight(world, id, fight_count) else { return Ok(()) };
    // Or an opponent could wait until they were innocent again, and call the guards after the next blow.
    let would_turn_criminal = fight.began_lawfully && standing::would_be_crime(world, id, fight.opponent);
    if would_turn_criminal {
        let side = world.principal(world.mobile(id)?).id;
        world.narrate(side, INNOCENT_AGAIN.with("opponent", world.definite_name(fight.opponent)));
    }
    let goes_on = !would_turn_criminal
        && world.now() < fight.lapses
        && world.within(GIVE_UP_TILES, id, fight.opponent)
        && may_harm(world, id, fight.opponent).is_ok();
    if !goes_on {
        stop_fighting(world, id);
        return moods::stay_wary(world, id);
    }
    let breathed = swings::breathe_if_ready(world, id, fight.opponent);
    world.allow_refusal(breathed);
    let swung = swings::swing_if_ready(world, id, fight.opponent);
    world.allow_refusal(swung);
    let to_swing = world.mobile(id)?.fighter.next_swing.since(world.now());
    world.after(if to_swing.is_zero() { CHECK_INTERVAL } else { to_swing.min(CHECK_INTERVAL) }, move |world| {
        let pursued = pursue(world, id, fight_count);
        world.allow_refusal(pursued);
        continue_fight(world, id, fight_count)
    });
    Ok(())
}

/// Walks a player who typed `kill` after their opponent, as a hand on a mouse would.
fn pursue(world: &mut World, id: MobileId, fight_count: u32) -> Outcome {
    let Some(fight) = current_fight(world, id, fight_count) else { return Ok(()) };
    let player = world.present(id)?;
    if fight.pursuing_from != Some(player.position) || swings::stepped_within(world, player, CHECK_INTERVAL) {
        return Ok(());
    }
    skills::may_step(world, player)?;
    if close_in(world, id, fight.opponent)? != StepResult::Moving {
        return Ok(());
    }
    world.show_own_place(id, MoveKind::Walked);
    world.report(GameEvent::Stepped { player: id, running: true });
    pursue_from_here(world, id)
}

/// Has the world walk a player after their opponent, until they take a step of their own.
pub(super) fn pursue_from_here(world: &mut World, id: MobileId) -> Outcome {
    let player = world.mobile_mut_untracked(id)?;
    if let Some(fight) = &mut player.fighter.fight {
        fight.pursuing_from = Some(player.position);
    }
    Ok(())
}

/// One who is busy with something else does not swing until then, and is no longer walked after the opponent.
pub fn hold_attack(mobile: &mut Mobile, until: Time) {
    mobile.fighter.next_swing = mobile.fighter.next_swing.max(until);
    if let Some(fight) = &mut mobile.fighter.fight {
        fight.pursuing_from = None;
    }
}

/// One step towards where a blow or a shot would reach.
pub(super) fn close_in(world: &mut World, id: MobileId, opponent: MobileId) -> Outcome<StepResult> {
    let reach = weapon_of(world, world.present(id)?).reach;
    if swings::is_in_reach(world, id, opponent, reach) {
        return Ok(StepResult::Arrived);
    }
    let within = u16::from(!world.within(1, id, opponent));
    movement::approach(world, id, world.position_of(opponent)?, within, true)
}
