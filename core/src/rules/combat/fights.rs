//! Who may fight whom, and a fight from its start to its end.

use std::time::Duration;

use super::state::{Fight, Mood};
use super::{arms::arms, crime, minds, swings};
use crate::{
    model::{Facet, Mobile, MobileId, Notoriety, Time},
    protocol::{Event, MoveKind, Outcome},
    rules::{
        movement::{self, Progress},
        refusals::{DEAD, OUT_OF_SIGHT, SILENT, TOO_FAR},
        skills,
    },
    world::{GameEvent, VIEW_RANGE, World},
};

crate::messages! {
    YOURSELF("combat-fights-yourself") = "You cannot attack yourself.";
    ALREADY_DEAD("combat-already-dead") = "{ $defender } is already dead.";
    INVULNERABLE("combat-fights-invulnerable") = "{ $defender } cannot be harmed.";
    SAME_SIDE("combat-same-side") = "{ $attacker } will not fight its master or its master's followers.";
    TRAMMEL("combat-trammel") = "On Trammel, players and their followers cannot harm one another.";
    PRISONER("combat-prisoner") = "There is no fighting in the jail.";
}

/// A fight ends when the two are farther apart than this.
const GIVE_UP_TILES: u16 = 32;
/// How often a fighter who cannot swing yet looks again.
const BEAT: Duration = Duration::from_millis(250);

pub fn opponent(mobile: &Mobile) -> Option<MobileId> {
    mobile.fighter.fight.map(|fight| fight.opponent)
}

/// Whether the one may start on the other now.
pub fn may_attack(world: &World, attacker: MobileId, defender: MobileId) -> Outcome {
    may_harm(world, attacker, defender)?;
    TOO_FAR.unless(world.within(VIEW_RANGE, attacker, defender))
}

/// As `may_attack`, at any distance.
pub(super) fn may_harm(world: &World, attacker: MobileId, defender: MobileId) -> Outcome {
    YOURSELF.when(attacker == defender)?;
    let (attacker, defender) = (world.present(attacker)?, world.present(defender)?);
    let (one_side, other_side) = (world.principal(attacker), world.principal(defender));
    let is_between_players = one_side.is_player() && other_side.is_player() && one_side.id != other_side.id;
    match () {
        () if !attacker.is_alive() => Err(DEAD.into()),
        () if !defender.is_alive() => Err(ALREADY_DEAD.with("defender", defender.definite_name()).into()),
        () if !world.can_see(attacker.id, defender) => Err(OUT_OF_SIGHT.into()),
        () if is_invulnerable(world, defender) => Err(INVULNERABLE.with("defender", defender.definite_name()).into()),
        () if attacker.owner() == Some(other_side.id) => {
            Err(SAME_SIDE.with("attacker", attacker.definite_name()).into())
        }
        () if is_between_players && defender.position.facet == Facet::Trammel => Err(TRAMMEL.into()),
        () => PRISONER.when(attacker.fighter.jailed || defender.fighter.jailed),
    }
}

/// Whether the one may attack the other with no crime, and not its own follower.
pub fn is_fair_game(world: &World, attacker: MobileId, defender: MobileId) -> bool {
    may_attack(world, attacker, defender).is_ok()
        && world.mobile(defender).is_ok_and(|it| it.owner() != Some(attacker))
        && !crime::would_be_crime(world, attacker, defender)
}

pub fn is_invulnerable(world: &World, mobile: &Mobile) -> bool {
    world.notoriety(None, mobile) == Notoriety::Invulnerable
}

/// Starts a fight. Where that is a crime, a follower's falls on its owner.
pub fn attack(world: &mut World, attacker: MobileId, defender: MobileId) -> Outcome {
    may_attack(world, attacker, defender)?;
    crime::answer_for(world, attacker, defender)?;
    engage(world, attacker, defender)
}

/// Makes the one the other's opponent. The first swing comes at once, if it is in reach.
pub(super) fn engage(world: &mut World, id: MobileId, opponent: MobileId) -> Outcome {
    let (now, lapses) = (world.now(), lapse_time(world));
    let mobile = world.mobile_mut(id)?;
    let before = mobile.fighter.fight;
    if before.is_some_and(|fight| fight.opponent == opponent) {
        return Ok(());
    }
    let ends_in_peace = !mobile.is_player() || before.is_some_and(|fight| fight.ends_in_peace);
    mobile.conditions.at_war |= !mobile.is_player();
    mobile.fighter.fight = Some(Fight { opponent, lapses, last_progress: now, pursuing_from: None, ends_in_peace });
    mobile.fighter.mood = Mood::Easy;
    mobile.fighter.bout = mobile.fighter.bout.wrapping_add(1);
    let (bout, mobile) = (mobile.fighter.bout, world.mobile(id)?);
    if before.is_none() {
        world.play_sound(mobile.position, world.mobile_template(mobile).sounds.start_attack);
    }
    world.send(id, Event::Opponent(Some(opponent)));
    world.then(move |world| drop(beat(world, id, bout)));
    Ok(())
}

pub(super) fn lapse_time(world: &World) -> Time {
    world.now() + world.settings().ultima.combat.combatant_seconds.seconds()
}

pub fn stop_fighting(world: &mut World, id: MobileId) {
    if world.mobile(id).is_ok_and(|mobile| mobile.fighter.fight.is_some())
        && let Ok(mobile) = world.mobile_mut(id)
    {
        mobile.conditions.at_war &= !mobile.fighter.fight.take().is_some_and(|fight| fight.ends_in_peace);
        world.send(id, Event::Opponent(None));
    }
}

/// Ends a mobile's own fight, and every fight against it.
pub fn call_off(world: &mut World, id: MobileId) {
    stop_fighting(world, id);
    foes(world, id).into_iter().for_each(|foe| stop_fighting(world, foe));
}

/// Those who fight this one.
pub(super) fn foes(world: &World, id: MobileId) -> Vec<MobileId> {
    let near = |at| world.mobiles_where(at, GIVE_UP_TILES, |other| opponent(other) == Some(id));
    world.position_of(id).map(near).unwrap_or_default()
}

/// Any hostile act, whether or not it lands: it may be a crime, and the defender answers it.
pub fn provoke(world: &mut World, attacker: MobileId, defender: MobileId) {
    if attacker == defender || crime::answer_for(world, attacker, defender).is_err() {
        return;
    }
    if world.mobile(attacker).is_ok_and(|attacker| attacker.conditions.hidden) {
        world.mobile_mut(attacker).map(|attacker| attacker.conditions.hidden = false).ok();
    }
    world.report(GameEvent::Attacked { attacker, defender });
    minds::react(world, defender, attacker).ok();
}

pub(super) fn set_war_mode(world: &mut World, player: MobileId, at_war: bool) -> Outcome {
    if !at_war {
        stop_fighting(world, player);
    }
    let player = world.mobile_mut(player)?;
    player.conditions.at_war = at_war;
    player.fighter.fight.iter_mut().for_each(|fight| fight.ends_in_peace = false);
    Ok(())
}

/// One look at a fight: end it, or swing if it is time, and look again soon.
fn beat(world: &mut World, id: MobileId, bout: u32) -> Outcome {
    let fighter = &world.mobile(id)?.fighter;
    let fight = fighter.fight.filter(|_| fighter.bout == bout).ok_or(SILENT)?;
    let goes_on = world.now() < fight.lapses
        && world.within(GIVE_UP_TILES, id, fight.opponent)
        && may_harm(world, id, fight.opponent).is_ok();
    if !goes_on {
        stop_fighting(world, id);
        return minds::stand_guard(world, id);
    }
    swings::try_breath(world, id, fight.opponent).ok();
    swings::try_swing(world, id, fight.opponent).ok();
    let to_swing = world.mobile(id)?.fighter.next_swing.since(world.now());
    world.after(if to_swing.is_zero() { BEAT } else { to_swing.min(BEAT) }, move |world| {
        pursue(world, id, bout).ok();
        beat(world, id, bout)
    });
    Ok(())
}

/// Walks a player who typed `kill` after their opponent, as a hand on a mouse would.
fn pursue(world: &mut World, id: MobileId, bout: u32) -> Outcome {
    let player = world.present(id)?;
    let fight = player.fighter.fight.filter(|_| player.fighter.bout == bout).ok_or(SILENT)?;
    let is_rested = player.fighter.last_step.is_none_or(|last| world.now().since(last) >= BEAT);
    SILENT.unless(fight.pursuing_from == Some(player.position) && is_rested)?;
    skills::may_step(world, player)?;
    SILENT.unless(close_in(world, id, fight.opponent)? == Progress::Moving)?;
    world.show_own_place(id, MoveKind::Walked);
    world.report(GameEvent::Stepped { player: id, running: true });
    let player = world.mobile_mut_untracked(id)?;
    player.fighter.fight.iter_mut().for_each(|fight| fight.pursuing_from = Some(player.position));
    Ok(())
}

/// One step towards where a blow or a shot would reach.
pub(super) fn close_in(world: &mut World, id: MobileId, opponent: MobileId) -> Outcome<Progress> {
    let reach = arms(world, world.present(id)?).reach;
    if swings::is_in_reach(world, id, opponent, reach) {
        return Ok(Progress::Arrived);
    }
    let within = u16::from(!world.within(1, id, opponent));
    movement::approach(world, id, world.position_of(opponent)?, within, true)
}
