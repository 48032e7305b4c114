//! Magic locks and traps on containers, and opening things from afar.

use std::time::Duration;

use super::{
    cast::{self, TargetedSpell},
    state::{Ward, WardKind},
};
use crate::{
    model::{ItemId, ItemPlace, MobileId},
    protocol::{Message, Outcome},
    rules::{goods, land, movement},
    world::World,
};

crate::messages! {
    pub(super) NOT_A_CONTAINER("magic-ward-not-a-container") = "That spell is cast on a bag, a chest or the like.";
    PUT_IT_DOWN("magic-ward-put-it-down") = "A magic lock holds only on something that stands on the ground.";
    NOT_YOUR_LAND("magic-ward-not-your-land") = "Furniture takes a magic lock only on land of your own.";
    LOCKED("magic-ward-locked") = "That is held shut by magic.";
    PADLOCKED("magic-ward-padlocked") = "That is locked.";
    LOCK_LABEL("magic-ward-lock-label") = "Locked by magic";
    NOTHING_TO_OPEN("magic-ward-nothing-to-open") = "That is no door, and no container that stands on the ground.";
}

/// One that has run out is left where it is, and counts for nothing.
fn ward(world: &World, item: ItemId, kind: WardKind) -> Option<&Ward> {
    let wards = &world.item(item).ok()?.details().enchantment.as_ref()?.wards;
    wards.get(&kind).filter(|ward| world.now() < ward.until)
}

pub fn has_ward(world: &World, item: ItemId, kind: WardKind) -> bool {
    ward(world, item, kind).is_some()
}

/// Nobody else can lift what is locked, so furniture that is locked on shared ground would be a wall.
pub fn may_ward(world: &World, caster: MobileId, id: ItemId, kind: WardKind) -> Outcome {
    NOT_A_CONTAINER.unless(goods::only_opens(world, id))?;
    if kind == WardKind::Trap {
        return Ok(());
    }
    let item = world.item(id)?;
    let ItemPlace::Ground(at) = item.place else { return Err(PUT_IT_DOWN.into()) };
    NOT_YOUR_LAND.when(world.item_template(item).lasting && !land::has_right(world, caster, at))
}

pub fn set_ward(world: &mut World, cast: &TargetedSpell, item: ItemId, kind: WardKind, span: Duration) -> Outcome {
    may_ward(world, cast.caster, item, kind)?;
    let ward = Ward { spell: cast.spell.clone(), caster: cast.caster, until: world.now() + span };
    world.item_mut(item)?.details_mut().enchantment.get_or_insert_default().wards.insert(kind, ward);
    Ok(())
}

pub fn remove_ward(world: &mut World, item: ItemId, kind: WardKind) -> Outcome {
    if has_ward(world, item, kind) {
        world.item_mut(item)?.details_mut().enchantment.get_or_insert_default().wards.remove(&kind);
    }
    Ok(())
}

/// Keeps all but its caster and the staff from a locked container and from what is in it.
pub(super) fn access(world: &World, player: MobileId, item: ItemId) -> Outcome {
    let outermost = world.containers_of(item).last().unwrap_or(item);
    let is_anothers = ward(world, outermost, WardKind::Lock).is_some_and(|lock| lock.caster != player);
    LOCKED.when(is_anothers && !world.authority(player).is_staff())
}

/// Calls the `spring(cast, container)` of the trap's script, with the opener as its target.
pub(super) fn spring_trap(world: &mut World, opener: MobileId, container: ItemId) -> Outcome {
    let Some(trap) = ward(world, container, WardKind::Trap).cloned() else { return Ok(()) };
    remove_ward(world, container, WardKind::Trap)?;
    cast::call_hook(world, &trap.spell, trap.caster, opener, "spring", container.0.into())
}

pub(super) fn describe(world: &World, item: ItemId) -> Option<Message> {
    has_ward(world, item, WardKind::Lock).then_some(LOCK_LABEL)
}

pub fn may_open_from_afar(world: &World, caster: MobileId, id: ItemId) -> Outcome {
    if world.is_a(id, movement::DOOR) {
        return Ok(());
    }
    let item = world.item(id)?;
    let is_standing = matches!(item.place, ItemPlace::Ground(_)) && item.details().corpse.is_none();
    NOTHING_TO_OPEN.unless(is_standing && goods::only_opens(world, id))?;
    PADLOCKED.when(item.keyholder().is_some_and(|keyholder| keyholder != caster))?;
    access(world, caster, id)
}

/// Swings a door, or shows what a container holds. Taking from it still needs a hand.
pub fn open_from_afar(world: &mut World, caster: MobileId, id: ItemId) -> Outcome {
    may_open_from_afar(world, caster, id)?;
    if world.is_a(id, movement::DOOR) {
        return movement::toggle_door(world, caster, id);
    }
    world.open_container(caster, id)
}
