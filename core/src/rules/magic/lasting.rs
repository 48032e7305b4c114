//! Spells that last: blessings and curses, paralysis, invisibility, reflection and Gift of Life.

use std::time::Duration;

use super::{
    cast::{self, TargetedSpell},
    state::{LastingEffectKind, LastingSpell},
};
use crate::{
    content::magic::SpellTarget,
    model::{ItemId, Key, Mobile, MobileId, words},
    protocol::Outcome,
    rules::{combat, movement, skills},
    world::{StoredTimer, VIEW_RANGE, World},
};

crate::messages! {
    ON_YOU("magic-lasting-on-you") = "{ $spell } takes hold of you.";
    ON_ANOTHER("magic-lasting-on-another") = "{ $spell } takes hold of { $target }.";
    WEARS_OFF("magic-lasting-wears-off") = "{ $spell } wears off.";
    YOU_REFLECT("magic-lasting-you-reflect") = "You turn { $spell } back on { $caster }.";
    REFLECTED("magic-lasting-reflected") = "{ $target } turns your { $spell } back on you!";
    COME_BACK("magic-lasting-come-back") = "The Gift of Life calls you back. Do you wish to return to life?";
    CALL_BACK("magic-lasting-call-back") = "The Gift of Life can call { $pet } back. Do you wish it?";
    GIFT_SPENT("magic-lasting-gift-spent") = "The Gift of Life has faded.";
    GIFT_TITLE("magic-lasting-gift-title") = "Gift of Life";
    PET_GIFT_TITLE("magic-lasting-pet-gift-title") = "Gift of Life: { $pet }";
}

/// How long the offer of a second life stands.
const GIFT_WAITS: Duration = Duration::from_secs(120);

pub(super) const WEAR_OFF: StoredTimer = StoredTimer::on_mobile("magic.charm", wear_off);

/// Lays a spell on its target, in place of an earlier cast of the same one.
pub fn charm(world: &mut World, cast: &TargetedSpell, kind: LastingEffectKind, span: Duration) -> Outcome {
    let (name, id, until) = (cast::spell(world, &cast.spell)?.name, cast.subject(), world.now() + span);
    combat::living(world, id)?;
    lift(world, id, |spell, _| *spell == cast.spell)?;
    let mobile = world.mobile_mut(id)?;
    let kind = match kind {
        LastingEffectKind::Stats(wanted) => {
            // A stat that grew under a curse could pass its cap.
            skills::put_off_stat_gain(mobile, until);
            LastingEffectKind::Stats(shift_stats(mobile, wanted))
        }
        other => other,
    };
    match kind {
        LastingEffectKind::Paralysis => combat::set_frozen(mobile, true),
        LastingEffectKind::Invisibility => combat::set_hidden(mobile, true),
        _ => {}
    }
    mobile.caster.charms.insert(cast.spell.clone(), LastingSpell { until, kind: kind.clone() });
    if kind == LastingEffectKind::Invisibility && mobile.is_player() {
        combat::call_off(world, id);
    }
    show_change(world, id, &kind)?;
    world.tell(id, ON_YOU.with("spell", &name));
    if id != cast.caster {
        world.narrate(cast.caster, ON_ANOTHER.with("spell", name).with("target", world.definite_name(id)));
    }
    set_timer(world, id)
}

/// What the world does not notice by itself, when a spell begins or ends.
fn show_change(world: &mut World, id: MobileId, kind: &LastingEffectKind) -> Outcome {
    match kind {
        LastingEffectKind::NightSight if world.is_online(id) => movement::show_light(world, id)?,
        LastingEffectKind::Disguise { .. } => world.reshow(id),
        _ => {}
    }
    Ok(())
}

/// Returns what it added.
fn shift_stats(mobile: &mut Mobile, wanted: [i16; 3]) -> [i16; 3] {
    skills::STATS.map(|stat| skills::shift_stat(mobile, stat, wanted[stat as usize]))
}

/// Undoes the lasting spells that are picked, and returns their ids.
pub(super) fn lift(world: &mut World, id: MobileId, picked: impl Fn(&Key, &LastingSpell) -> bool) -> Outcome<Vec<Key>> {
    if !world.mobile(id)?.caster.charms.iter().any(|(spell, charm)| picked(spell, charm)) {
        return Ok(Vec::new());
    }
    let mobile = world.mobile_mut(id)?;
    let lifted: Vec<_> = mobile.caster.charms.extract_if(.., |spell, charm| picked(spell, charm)).collect();
    let is_still_held = is_paralysed(mobile);
    for (_, charm) in &lifted {
        match charm.kind {
            LastingEffectKind::Stats(added) => {
                shift_stats(mobile, added.map(i16::saturating_neg));
            }
            LastingEffectKind::Paralysis => combat::set_frozen(mobile, is_still_held),
            LastingEffectKind::Invisibility => combat::set_hidden(mobile, false),
            LastingEffectKind::Shape { own_body, own_hue, .. } => (mobile.body, mobile.hue) = (own_body, own_hue),
            _ => {}
        }
    }
    for (_, charm) in &lifted {
        show_change(world, id, &charm.kind)?;
    }
    set_timer(world, id)?;
    Ok(lifted.into_iter().map(|(spell, _)| spell).collect())
}

fn set_timer(world: &mut World, id: MobileId) -> Outcome {
    let next = world.mobile(id)?.caster.charms.values().map(|charm| charm.until).min();
    world.set_timer_named(id.into(), WEAR_OFF.name, next);
    Ok(())
}

pub fn lift_and_tell(world: &mut World, id: MobileId, picked: impl Fn(&Key, &LastingSpell) -> bool) -> Outcome {
    for spell in lift(world, id, picked)? {
        if let Ok(spell) = cast::spell(world, &spell) {
            world.tell(id, WEARS_OFF.with("spell", spell.name));
        }
    }
    Ok(())
}

fn wear_off(world: &mut World, id: MobileId) -> Outcome {
    let now = world.now();
    lift_and_tell(world, id, |_, charm| charm.until <= now)
}

pub fn is_paralysed(mobile: &Mobile) -> bool {
    mobile.caster.charms.values().any(|charm| charm.kind == LastingEffectKind::Paralysis)
}

/// A wound frees the paralysed.
pub(super) fn end_paralysis(world: &mut World, id: MobileId) -> Outcome {
    lift_and_tell(world, id, |_, charm| charm.kind == LastingEffectKind::Paralysis)
}

/// Spends the target's reflection, if it has one and the spell is aimed at a foe. Returns whether it did.
pub fn reflect(world: &mut World, cast: &TargetedSpell) -> Outcome<bool> {
    let (spell, target) = (cast::spell(world, &cast.spell)?, cast.subject());
    if spell.target != SpellTarget::Foe
        || lift(world, target, |_, charm| charm.kind == LastingEffectKind::Reflection)?.is_empty()
    {
        return Ok(false);
    }
    world.tell(target, YOU_REFLECT.with("spell", &spell.name).with("caster", world.definite_name(cast.caster)));
    world.tell(cast.caster, REFLECTED.with("target", world.definite_name(target)).with("spell", spell.name));
    Ok(true)
}

/// Invisibility is spent once its bearer has been given away.
pub fn forget_if_seen(world: &mut World, id: MobileId) -> Outcome {
    let is_seen = !world.mobile(id)?.conditions.hidden;
    lift(world, id, |_, charm| is_seen && charm.kind == LastingEffectKind::Invisibility).map(drop)
}

pub(super) fn end_at_death(world: &mut World, id: MobileId, corpse: Option<ItemId>) -> Outcome {
    let gift = |charm: &LastingSpell| {
        if let LastingEffectKind::SecondLife(percent) = charm.kind { Some(percent) } else { None }
    };
    let percent = world.mobile(id)?.caster.charms.values().find_map(gift);
    lift(world, id, |_, _| true)?;
    let (Some(percent), Some(corpse)) = (percent, corpse) else { return Ok(()) };
    let dead = world.mobile(id)?;
    let (hits, is_player) = ((u32::from(dead.hits.max) * u32::from(percent.min(100)) / 100) as u16, dead.is_player());
    let delay = Duration::from_millis(world.dice.roll(2000..=4000));
    world.after(
        delay,
        move |world| {
            if is_player { offer_own_life(world, id, hits) } else { offer_pets_life(world, corpse, hits) }
        },
    );
    Ok(())
}

fn offer_own_life(world: &mut World, ghost: MobileId, hits: u16) -> Outcome {
    if world.present(ghost)?.is_alive() {
        return Ok(());
    }
    let fades = world.now() + GIFT_WAITS;
    world.confirm(ghost, GIFT_TITLE, COME_BACK, move |world| {
        GIFT_SPENT.when(world.now() > fades)?;
        combat::resurrect(world, ghost)?;
        combat::heal(world, ghost, hits.saturating_sub(combat::RAISED_HITS)).map(drop)
    })
}

/// The owner is asked, or failing that a friend, who must have the corpse in view.
fn offer_pets_life(world: &mut World, corpse: ItemId, hits: u16) -> Outcome {
    let dead = combat::corpse_of(world, corpse)?;
    let Some(service) = dead.service() else { return Ok(()) };
    let mut dear = [service.owner()].into_iter().chain(service.friends().iter().copied());
    let Some(asked) = dear.find(|&player| world.within(VIEW_RANGE, player, corpse)) else { return Ok(()) };
    let (name, fades) = (words::definite(dead.name()), world.now() + GIFT_WAITS);
    world.confirm(asked, PET_GIFT_TITLE.with("pet", &name), CALL_BACK.with("pet", &name), move |world| {
        GIFT_SPENT.when(world.now() > fades)?;
        combat::raise_pet(world, corpse, hits).map(drop)
    })
}
