//! Dying, and what is left afterwards.

pub(super) mod corpses;
pub(super) mod looting;
pub(super) mod raising;

use super::{crime, fights, poison};
use crate::{
    model::{Conditions, ItemId, ItemPlace, Layer, Mobile, MobileId, Sex},
    protocol::{Event, Outcome},
    rules::{creation, refusals::SILENT},
    world::{Activity, GameEvent, World},
};

crate::messages! {
    YOU_ARE_DEAD("combat-you-are-dead") =
        "You are a ghost. A healer or an ankh can bring you back: go healer, or type stuck. Your corpse lasts 7 minutes.";
}

const SHROUD: &str = "death_shroud";
const DEATH_ROBE: &str = "death_robe";
const WHY: &str = "death";

/// Kills whatever its hits, and whatever shields it.
pub fn kill(world: &mut World, id: MobileId, killer: Option<MobileId>) -> Outcome {
    let victim = world.present(id)?;
    SILENT.unless(victim.is_alive())?;
    let (at, name, is_player) = (victim.position, victim.name.clone(), victim.is_player());
    let cry = world.mobile_template(victim).sounds.death.or_else(|| human_cry(victim));
    let corpse = if victim.is_summon() { None } else { Some(corpses::lay_out(world, id)?) };
    world.play_sound(at, cry);
    world.send_around(at, Event::Died { mobile: id, name, corpse });
    fights::call_off(world, id);
    poison::cure(world, id);
    killer.map(|killer| earn_renown(world, killer, id));

    let victim = world.mobile_mut(id)?;
    (victim.hits.now, victim.stamina.now, victim.mana.now) = (0, 0, 0);
    victim.conditions = Conditions { dead: true, ..Default::default() };
    world.report(GameEvent::Died { victim: id, killer, corpse });
    // Those who hear of the death first take back what is theirs: a trade, a saddle, a hireling's load.
    world.then(move |world| {
        let left = if is_player { become_ghost(world, id, corpse) } else { pass_away(world, id, killer, corpse) };
        left.ok();
    });
    Ok(())
}

fn human_cry(victim: &Mobile) -> Option<u16> {
    victim.is_human().then_some(if victim.sex == Sex::Female { 0x150 } else { 0x15A })
}

/// Fame and karma move a hundredth of the way to what the slain creature was worth, so easy kills soon bring none.
fn earn_renown(world: &mut World, killer: MobileId, victim: MobileId) -> Outcome {
    let (hero, slain) = (world.principal(world.mobile(killer)?), world.mobile(victim)?);
    SILENT.unless(hero.is_player() && !world.principal(slain).is_player())?;
    let [fame, karma, own_fame, own_karma] = [slain.fame, slain.karma, hero.fame, hero.karma].map(i64::from);
    let fame_won = (fame.max(karma.abs()) - own_fame).max(0) / 100;
    let karma_won = ((-karma - own_karma) * -karma.signum()).max(0) / 100 * -karma.signum();
    let hero = world.mobile_mut(hero.id)?;
    hero.fame = hero.fame.saturating_add(fame_won as i32);
    hero.karma = hero.karma.saturating_add(karma_won as i32);
    Ok(())
}

fn pass_away(world: &mut World, id: MobileId, killer: Option<MobileId>, corpse: Option<ItemId>) -> Outcome {
    let creature = world.mobile(id)?;

    // Killing a hireling for its plate pays nothing, hired or not.
    let is_hireling = world.mobile_template(creature).is_hireling()
        || creature.service.as_ref().is_some_and(|service| service.hired().is_some());
    // Nor does leading a monster to the guards.
    let fell_to_a_guard = killer.is_some_and(|killer| world.is_a(killer, crime::guards::GUARD));
    if let Some(corpse) = corpse.filter(|_| !is_hireling && !fell_to_a_guard) {
        corpses::fill(world, corpse, id).ok();
    }
    world.remove_mobile(id, WHY)
}

fn become_ghost(world: &mut World, id: MobileId, corpse: Option<ItemId>) -> Outcome {
    SILENT.when(world.mobile(id)?.is_alive())?;
    let ghost = world.mobile_mut(id)?;
    ghost.body = ghost.race.ghost_body(ghost.sex);

    crime::set_criminal(world, id, false)?;
    take_off(world, id, DEATH_ROBE)?;
    corpse.map(|corpse| corpses::fill(world, corpse, id));
    // One who dies on the way back to their things still wants the corpse that has them.
    if corpse.is_some_and(|corpse| !world.contents_within(corpse).is_empty()) {
        world.mobile_mut(id)?.fighter.corpse = corpse;
    }
    put_on(world, id, SHROUD).ok();
    if matches!(world.online_state(id)?.activity, Activity::Walking(_)) {
        world.end_activity(id);
    }
    world.narrate(id, YOU_ARE_DEAD);
    raising::show_other_ghosts(world, id)?;
    crime::murder::ask_for_reports(world, id)?;
    raising::meet_healers(world, id)
}

/// A robe of the player's own goes into the pack.
fn put_on(world: &mut World, id: MobileId, robe: &str) -> Outcome {
    let robe = creation::item(world, robe, 1)?;
    if let Some(own) = world.worn_on(id, Layer::Robe) {
        let pack = creation::backpack(world, id)?;
        world.move_item(own, ItemPlace::Inside(pack, None))?;
    }
    world.add_item(robe, ItemPlace::Worn(id, Layer::Robe), WHY).map(drop)
}

fn take_off(world: &mut World, id: MobileId, robe: &str) -> Outcome {
    let worn = world.worn_on(id, Layer::Robe).filter(|&worn| world.item(worn).is_ok_and(|it| it.template == robe));
    worn.map_or(Ok(()), |worn| world.remove_item(worn, WHY))
}
