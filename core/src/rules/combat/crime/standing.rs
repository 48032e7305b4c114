//! Who is a criminal, and who may strike back at whom.

use std::time::Duration;

use crate::{
    model::{MobileId, Notoriety, Time},
    protocol::Outcome,
    world::{StoredTimer, World},
};

crate::messages! {
    CRIMINAL_ACT("combat-crime-committed", cliloc 1005040) = "You've committed a criminal act!!";
    FORGIVEN("combat-crime-forgiven") = "You are no longer a criminal.";
}

/// For this long after an attack, its victim may strike back freely, or report it as a murder.
const GRUDGE: Duration = Duration::from_secs(120);

/// The trait of a town guard.
pub const GUARD: &str = "guard";

pub const FORGIVE: StoredTimer = StoredTimer::on_mobile("combat.criminal", forgive);

/// A follower is one while its owner is.
pub fn is_criminal(world: &World, id: MobileId) -> bool {
    world.mobile(id).is_ok_and(|mobile| world.principal(mobile).fighter.criminal)
}

pub fn is_murderer(world: &World, id: MobileId) -> bool {
    world.mobile(id).is_ok_and(|mobile| world.principal(mobile).fighter.is_murderer())
}

/// A new crime starts the time again.
pub fn set_criminal(world: &mut World, id: MobileId, criminal: bool) -> Outcome {
    if criminal {
        world.set_timer(id, &FORGIVE, world.now() + world.settings().ultima.crime.criminal_seconds.duration());
    } else {
        world.cancel_timer(id, &FORGIVE);
    }
    if world.mobile(id)?.fighter.criminal != criminal {
        world.mobile_mut(id)?.fighter.criminal = criminal;
        show_colour(world, id)?;
        if criminal {
            world.tell(id, CRIMINAL_ACT);
        }
    }
    Ok(())
}

fn forgive(world: &mut World, id: MobileId) -> Outcome {
    world.narrate(id, FORGIVEN);
    set_criminal(world, id, false)
}

/// Followers change colour with their owner.
pub(super) fn show_colour(world: &mut World, id: MobileId) -> Outcome {
    for follower in world.mobile(id)?.owned.clone() {
        world.reshow(follower);
    }
    world.reshow(id);
    Ok(())
}

/// Whether this player, or this player's follower, would commit a crime by attacking that one.
pub fn would_be_crime(world: &World, attacker: MobileId, defender: MobileId) -> bool {
    let (Ok(attacker), Ok(defender)) = (world.mobile(attacker), world.mobile(defender)) else { return false };
    let culprit = world.principal(attacker);
    culprit.is_player()
        && !culprit.power().is_staff()
        && culprit.id != world.principal(defender).id
        && matches!(world.notoriety(Some(culprit.id), defender), Notoriety::Innocent | Notoriety::Ally)
}

/// Holds the attacker, or its owner, to account for an attack.
pub fn answer_for(world: &mut World, attacker: MobileId, defender: MobileId) -> Outcome {
    let is_crime = would_be_crime(world, attacker, defender);
    let (culprit, victim) = (world.principal(world.mobile(attacker)?), world.principal(world.mobile(defender)?));
    let can_turn_grey = culprit.is_player() || world.mobile_template(culprit).notoriety == Notoriety::Innocent;
    let concerns_a_player = victim.is_player() && victim.id != culprit.id;
    let (culprit, victim, now) = (culprit.id, victim.id, world.now());
    if is_crime {
        set_criminal(world, culprit, true)?;
    }
    if !(concerns_a_player && can_turn_grey) {
        return Ok(());
    }
    let assailants = &mut world.mobile_mut_untracked(victim)?.fighter.assailants;
    assailants.retain(|&(_, until)| now < until);
    if (is_crime && victim == defender) || assailants.iter().any(|&(known, _)| known == culprit) {
        renew(assailants, culprit, now);
    }
    if !renew(&mut world.mobile_mut_untracked(culprit)?.fighter.victims, victim, now) {
        show_colour(world, culprit)?;
        world.after(GRUDGE, move |world| drop_grudge(world, culprit, victim));
    }
    Ok(())
}

/// To help an outlaw, or an outlaw's follower, is a crime. To help anyone counts as taking part in a party's fight.
pub fn answer_for_helping(world: &mut World, helper: MobileId, helped: MobileId) -> Outcome {
    let now = world.now();
    if helper != helped
        && let Ok(state) = world.online_state_mut(helper)
    {
        state.fighter.last_took_part = Some(now);
    }
    let side = world.principal(world.mobile(helped)?);
    let is_outlaw = side.is_player() && (side.fighter.criminal || side.fighter.is_murderer());
    let is_crime = is_outlaw && side.id != helper && world.is_online(helper) && !world.authority(helper).is_staff();
    if is_crime { set_criminal(world, helper, true) } else { Ok(()) }
}

/// Returns whether the list had that one already.
fn renew(grudges: &mut Vec<(MobileId, Time)>, id: MobileId, now: Time) -> bool {
    let known = grudges.iter().position(|&(other, _)| other == id).map(|at| grudges.remove(at));
    grudges.push((id, now + GRUDGE));
    known.is_some()
}

fn drop_grudge(world: &mut World, culprit: MobileId, victim: MobileId) -> Outcome {
    let now = world.now();
    let victims = &mut world.mobile_mut_untracked(culprit)?.fighter.victims;
    let Some(at) = victims.iter().position(|&(other, _)| other == victim) else { return Ok(()) };
    let left = victims[at].1.since(now);
    if left.is_zero() {
        victims.remove(at);
        return show_colour(world, culprit);
    }
    world.after(left, move |world| drop_grudge(world, culprit, victim));
    Ok(())
}
