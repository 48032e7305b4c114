//! Who may fight whom, and how a fight ends.

use super::crime::standing;
use crate::{
    model::{Facet, Mobile, MobileId, Notoriety, Time},
    protocol::{Event, Failure, Outcome},
    rules::{
        refusals::{DEAD, OUT_OF_SIGHT, TOO_FAR},
        spawning,
    },
    world::{Allegiance, GameEvent, VIEW_RANGE, World},
};

crate::messages! {
    YOURSELF("combat-attack-yourself") = "You cannot attack yourself.";
    ALREADY_DEAD("combat-attack-already-dead") = "{ $defender } is already dead.";
    INVULNERABLE("combat-attack-invulnerable") = "{ $defender } cannot be harmed.";
    SAME_SIDE("combat-attack-same-side") = "{ $attacker } will not fight its master or its master's followers.";
    TRAMMEL("combat-attack-trammel") = "On Trammel, players and their followers cannot harm one another.";
    FOR_HIRE("combat-attack-for-hire") = "On Trammel, nobody may harm one who waits to be hired.";
    SAME_PARTY("combat-attack-same-party") = "Members of a party and their followers cannot harm one another.";
    PRISONER("combat-attack-prisoner") = "There is no fighting in the jail.";
}

/// A fight ends when the two are farther apart than this.
pub(super) const GIVE_UP_TILES: u16 = 32;

pub fn opponent(mobile: &Mobile) -> Option<MobileId> {
    mobile.fighter.opponent()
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
    DEAD.unless(attacker.is_alive())?;
    if !defender.is_alive() {
        return Err(ALREADY_DEAD.with("defender", defender.definite_name()).into());
    }
    OUT_OF_SIGHT.unless(world.can_see(attacker.id, defender))?;
    can_be_hurt(world, defender.id)?;
    if attacker.owner() == Some(other_side.id) {
        return Err(SAME_SIDE.with("attacker", attacker.definite_name()).into());
    }
    SAME_PARTY.when(is_between_players && world.stance(attacker.id, defender.id) == Allegiance::Party)?;
    TRAMMEL.when(is_between_players && defender.position.facet == Facet::Trammel)?;
    if defender.position.facet == Facet::Trammel {
        match (one_side.is_player(), other_side.is_player()) {
            (true, false) => check_not_protected(world, one_side, defender)?,
            // What cannot be struck back must not strike.
            (false, true) => spawning::check_not_reserved(world, attacker, other_side.id)?,
            _ => {}
        }
    }
    PRISONER.when(attacker.fighter.jailed || defender.fighter.jailed)
}

/// On Trammel a crime costs nothing, so what others need is not left to the law.
fn check_not_protected(world: &World, player: &Mobile, creature: &Mobile) -> Outcome {
    let waits_for_work = world.mobile_template(creature).is_hireling() && opponent(creature).is_none();
    let is_safe = world.settings().ultima.fairness.safe_hirelings && !player.power().is_staff();
    FOR_HIRE.when(waits_for_work && is_safe)?;
    spawning::check_not_reserved(world, creature, player.id)
}

/// To a blow or a spell, whoever has died is gone.
pub fn living(world: &World, id: MobileId) -> Outcome<&Mobile> {
    let mobile = world.present(id)?;
    if mobile.is_alive() { Ok(mobile) } else { Err(Failure::Gone) }
}

pub(super) fn can_be_hurt(world: &World, victim: MobileId) -> Outcome {
    let victim = living(world, victim)?;
    if is_invulnerable(world, victim) {
        return Err(INVULNERABLE.with("defender", victim.definite_name()).into());
    }
    Ok(())
}

/// Whether the one may attack the other with no crime, and not its own follower.
pub fn is_fair_game(world: &World, attacker: MobileId, defender: MobileId) -> bool {
    may_attack(world, attacker, defender).is_ok()
        && world.mobile(defender).is_ok_and(|it| it.owner() != Some(attacker))
        && !standing::would_be_crime(world, attacker, defender)
}

/// Whether an attack that is aimed at nobody, such as a field, falls on it. A stray that fights nobody is spared, or
/// anyone could set a dragon on a mage by releasing it in the flames.
pub fn may_catch(world: &World, attacker: MobileId, defender: MobileId) -> bool {
    let is_idle_stray = |it: &Mobile| it.service.is_none() && opponent(it).is_none() && spawning::is_astray(world, it);
    is_fair_game(world, attacker, defender) && !world.mobile(defender).is_ok_and(is_idle_stray)
}

pub fn is_invulnerable(world: &World, mobile: &Mobile) -> bool {
    world.notoriety(None, mobile) == Notoriety::Invulnerable
}

pub(super) fn lapse_time(world: &World) -> Time {
    world.now() + world.settings().ultima.combat.combatant_seconds.duration()
}

pub fn stop_fighting(world: &mut World, id: MobileId) {
    if world.mobile(id).is_ok_and(|mobile| mobile.fighter.fight.is_some())
        && let Ok(mobile) = world.mobile_mut(id)
    {
        if mobile.fighter.fight.take().is_some_and(|fight| fight.ends_in_peace) {
            mobile.conditions.edit().at_war = false;
        }
        world.send(id, Event::Opponent(None));
    }
}

/// Ends a mobile's own fight, and every fight against it.
pub fn call_off(world: &mut World, id: MobileId) {
    stop_fighting(world, id);
    for foe in foes(world, id) {
        stop_fighting(world, foe);
    }
}

/// Those who fight this one.
pub fn foes(world: &World, id: MobileId) -> Vec<MobileId> {
    let near = |at| world.mobiles_where(at, GIVE_UP_TILES, |other| opponent(other) == Some(id));
    world.position_of(id).map(near).unwrap_or_default()
}

/// Any hostile act, whether or not it lands. It may be a crime, and the defender answers the event that it reports.
pub fn provoke(world: &mut World, attacker: MobileId, defender: MobileId) -> Outcome {
    if attacker == defender {
        return Ok(());
    }
    standing::answer_for(world, attacker, defender)?;
    if world.mobile(attacker)?.conditions.hidden {
        world.mobile_mut(attacker)?.conditions.edit().hidden = false;
    }
    world.report(GameEvent::Attacked { attacker, defender });
    Ok(())
}

pub(super) fn set_war_mode(world: &mut World, player: MobileId, at_war: bool) -> Outcome {
    if !at_war {
        stop_fighting(world, player);
    }
    let player = world.mobile_mut(player)?;
    player.conditions.edit().at_war = at_war;
    if let Some(fight) = &mut player.fighter.fight {
        fight.ends_in_peace = false;
    }
    Ok(())
}
