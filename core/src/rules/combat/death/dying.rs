//! The moment of death: a creature leaves a corpse, and a player becomes a ghost.

use super::{
    claims, corpses, raising, reviving,
    robes::{DEATH_ROBE, SHROUD, put_on, take_off},
};
use crate::{
    model::{Conditions, Gold, ItemId, LedgerReason, Mobile, MobileId, Sex, words},
    protocol::{Event, Outcome},
    rules::combat::{
        credit,
        crime::{murder, standing},
        fights,
    },
    world::{Activity, GameEvent, World},
};

crate::messages! {
    YOU_ARE_DEAD("combat-death-you-are-dead") = "You are a ghost. Your corpse holds your things for { $span }.";
}

/// Kills whatever its hits, and whatever shields it.
pub fn kill(world: &mut World, id: MobileId, killer: Option<MobileId>) -> Outcome {
    let victim = fights::living(world, id)?;
    let (at, name, is_player) = (victim.position, victim.name.clone(), victim.is_player());
    let cry = world.mobile_template(victim).sounds.death.or_else(|| human_cry(victim));
    let corpse = if victim.is_summon() { None } else { Some(corpses::create(world, id)?) };
    world.play_sound(at, cry);
    world.send_around(at, Event::Died { mobile: id, name, corpse });
    let looters = credit::looters(world, id, killer);
    if let Some(corpse) = corpse {
        claims::keep_for(world, corpse, looters)?;
    }
    fights::call_off(world, id);
    for hero in credit::sharers_of_kill(world, id, killer) {
        earn_renown(world, hero, id)?;
    }

    let victim = world.mobile_mut(id)?;
    (victim.hits.now, victim.stamina.now, victim.mana.now) = (0, 0, 0);
    *victim.conditions.edit() = Conditions { dead: true, ..Default::default() };
    world.report(GameEvent::Died { victim: id, killer, corpse });
    // Those who hear of the death first take back what is theirs: a trade, a saddle, a hireling's load.
    world.then(move |world| {
        let left = if is_player { become_ghost(world, id, corpse) } else { remove_creature(world, id, killer, corpse) };
        world.expect_success("a death", left);
    });
    Ok(())
}

fn human_cry(victim: &Mobile) -> Option<u16> {
    victim.is_human().then_some(if victim.sex == Sex::Female { 0x150 } else { 0x15A })
}

/// Fame and karma move a hundredth of the way to what the slain creature was worth, so easy kills soon bring none.
fn earn_renown(world: &mut World, hero: MobileId, victim: MobileId) -> Outcome {
    let (hero, slain) = (world.mobile(hero)?, world.mobile(victim)?);
    if world.principal(slain).is_player() {
        return Ok(());
    }
    let [fame, karma, own_fame, own_karma] = [slain.fame, slain.karma, hero.fame, hero.karma].map(i64::from);
    let fame_won = (fame.max(karma.abs()) - own_fame).max(0) / 100;
    // Killing the evil raises karma, and killing the good lowers it.
    let (worth, direction) = (-karma, -karma.signum());
    let karma_won = ((worth - own_karma) * direction).max(0) / 100 * direction;
    let hero = world.mobile_mut(hero.id)?;
    hero.fame = hero.fame.saturating_add(fame_won as i32);
    hero.karma = hero.karma.saturating_add(karma_won as i32);
    Ok(())
}

fn remove_creature(world: &mut World, id: MobileId, killer: Option<MobileId>, corpse: Option<ItemId>) -> Outcome {
    let creature = world.mobile(id)?;

    // Killing a hireling for its plate pays nothing, hired or not.
    let is_hireling = world.mobile_template(creature).is_hireling()
        || creature.service.as_ref().is_some_and(|service| service.hired().is_some());
    // Nor does leading a monster to the guards.
    let fell_to_a_guard = killer.is_some_and(|killer| world.is_a(killer, standing::GUARD));
    // Nor does a kill in which the player could take no part, such as a pet's far away.
    let killers_side = killer.and_then(|killer| world.mobile(killer).ok()).map(|killer| world.principal(killer));
    let is_unearned = creature.service.is_none()
        && killers_side.is_some_and(|side| side.is_player())
        && corpse.is_some_and(|corpse| corpses::corpse_of(world, corpse).is_ok_and(|it| it.looters.is_empty()));
    if let Some(corpse) = corpse.filter(|_| !is_hireling && !fell_to_a_guard && !is_unearned) {
        let filled = corpses::fill(world, corpse, id);
        world.allow_refusal(filled);
        let looters = corpses::corpse_of(world, corpse)?.looters.clone();
        record_loot(world, corpse, &looters);
        credit::share_gold(world, corpse, &looters)?;
    }
    world.remove_mobile(id, LedgerReason::DEATH)
}

/// The gold is made on the creature, so the ledger cannot tell by itself whose gain it is.
fn record_loot(world: &mut World, corpse: ItemId, looters: &[MobileId]) {
    let gold: u64 = credit::gold_in(world, corpse).into_iter().map(|(_, amount)| u64::from(amount)).sum();
    if let Some(share @ 1..) = gold.checked_div(looters.len() as u64) {
        for &looter in looters {
            world.record_gain(looter, LedgerReason::LOOT, Gold(share));
        }
    }
}

fn become_ghost(world: &mut World, id: MobileId, corpse: Option<ItemId>) -> Outcome {
    if world.mobile(id)?.is_alive() {
        return Ok(());
    }
    let ghost = world.mobile_mut(id)?;
    ghost.body = ghost.race.ghost_body(ghost.sex);

    standing::set_criminal(world, id, false)?;
    take_off(world, id, DEATH_ROBE)?;
    if let Some(corpse) = corpse {
        let filled = corpses::fill(world, corpse, id);
        world.allow_refusal(filled);
    }
    // One who dies on the way back to their things still wants the corpse that has them.
    if let Some(corpse) = corpse.filter(|&corpse| !world.contents_within(corpse).is_empty()) {
        world.mobile_mut(id)?.fighter.corpse = Some(corpse);
        world.set_timer(corpse, &corpses::DECAY, world.now() + corpses::players_corpse_lasts(world));
    }
    let dressed = put_on(world, id, SHROUD);
    world.allow_refusal(dressed);
    if matches!(world.online_state(id)?.activity, Activity::Walking(_)) {
        world.end_activity(id);
    }
    world.narrate(id, YOU_ARE_DEAD.with("span", words::span(corpses::players_corpse_lasts(world))));
    world.narrate(id, reviving::advice(world, id));
    raising::show_other_ghosts(world, id)?;
    murder::ask_for_reports(world, id)?;
    raising::meet_healers(world, id)
}
