//! Guards go for whoever threatens their owner. They are woken by the threat, and look for nothing.

use super::{service::EARSHOT, state::Order};
use crate::{
    model::{Mobile, MobileId, words},
    protocol::Outcome,
    rules::{combat, followers},
    world::World,
};

crate::messages! {
    STEPS_IN("pets-steps-in") = "{ $pet } steps between you and { $foe }.";
    BADLY_HURT("pets-badly-hurt") = "{ $pet } is badly hurt. Say \"{ $name } follow\" to call it out of the fight.";
}

/// How far off a guard notices an enemy.
const GUARD_RANGE: u16 = 16;
/// The owner is warned when a follower falls under this percent of its hits.
const BADLY_HURT_PERCENT: u32 = 35;

fn guards_step_in(world: &World) -> bool {
    world.settings().ultima.combat.guards_step_in
}

/// Someone is on the way to attack, and has not struck yet.
pub(super) fn head_off(world: &mut World, defender: MobileId, attacker: MobileId) -> Outcome {
    if guards_step_in(world) && combat::is_fair_game(world, defender, attacker) {
        protect(world, defender, attacker)?;
    }
    Ok(())
}

/// For a guard that was posted while its owner is under attack.
pub(super) fn take_post(world: &mut World, owner: MobileId) -> Outcome {
    for foe in combat::foes(world, owner) {
        head_off(world, owner, foe)?;
    }
    Ok(())
}

/// Each guard that is free goes for whoever attacks its owner, or another of the owner's guards.
pub(super) fn protect(world: &mut World, defender: MobileId, attacker: MobileId) -> Outcome {
    let owner = world.principal(world.mobile(defender)?);
    if owner.owned.is_empty() || owner.id == world.principal(world.mobile(attacker)?).id {
        return Ok(());
    }
    let owner = owner.id;
    let is_fellow_guard = guards_step_in(world) && is_on_guard(world.mobile(defender)?);
    if defender != owner && !is_fellow_guard {
        return Ok(());
    }
    let can_act = |guard: &&Mobile| is_on_guard(guard) && world.within(GUARD_RANGE, guard.id, attacker);
    let (free, busy): (Vec<_>, Vec<_>) =
        followers::owned(world, owner).filter(can_act).partition(|guard| combat::opponent(guard).is_none());
    let mut sent: Vec<_> = free.iter().map(|guard| guard.id).collect();
    if sent.is_empty() && defender == owner {
        sent.extend(relief(world, owner, attacker, &busy));
    }
    for (nth, guard) in sent.into_iter().enumerate() {
        let attack = combat::attack(world, guard, attacker);
        if world.allow_refusal(attack).is_some() && defender == owner && nth == 0 {
            let news = STEPS_IN.with("pet", world.definite_name(guard)).with("foe", world.definite_name(attacker));
            world.narrate(owner, news);
        }
    }
    Ok(())
}

fn is_on_guard(follower: &Mobile) -> bool {
    follower.service.as_ref().is_some_and(|service| service.order == Order::Guard && service.takes_orders())
}

/// The guard that leaves its own fight for a foe that has the owner to itself. One that is pulling another foe off
/// the owner is not taken.
fn relief(world: &World, owner: MobileId, attacker: MobileId, busy: &[&Mobile]) -> Option<MobileId> {
    let is_opposed = followers::owned(world, owner).any(|follower| combat::opponent(follower) == Some(attacker));
    if is_opposed || !guards_step_in(world) {
        return None;
    }
    let fights_the_owner = |foe: MobileId| world.mobile(foe).is_ok_and(|foe| combat::opponent(foe) == Some(owner));
    let spare = busy.iter().filter(|guard| !combat::opponent(guard).is_some_and(fights_the_owner));
    spare.max_by_key(|guard| guard.hits.now).map(|guard| guard.id)
}

/// Tells an owner who can still call a follower out that it is time to.
pub(super) fn warn_of_wound(world: &mut World, id: MobileId, damage: u16) -> Outcome {
    let follower = world.mobile(id)?;
    let Some(service) = follower.service.as_ref().filter(|service| service.takes_orders()) else { return Ok(()) };
    let is_low = |hits: u32| hits * 100 < u32::from(follower.hits.max) * BADLY_HURT_PERCENT;
    let hits = u32::from(follower.hits.now);
    let has_just_sunk = follower.is_alive() && is_low(hits) && !is_low(hits + u32::from(damage));
    if has_just_sunk && combat::opponent(follower).is_some() && world.within(EARSHOT, id, service.owner) {
        let name = words::without_article(&follower.name);
        world.tell(service.owner, BADLY_HURT.with("pet", follower.definite_name()).with("name", name));
    }
    Ok(())
}
