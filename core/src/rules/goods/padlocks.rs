//! A padlock keeps others from a container that is left standing.

use super::give;
use crate::{
    model::{ItemId, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{
        creation,
        module::{ItemAccess, MenuItem},
        refusals::ARMS_LENGTH,
    },
    world::{CursorSpec, RootPlace, World},
};

crate::messages! {
    ON_WHAT("goods-padlocks-on-what") = "Put the padlock on what?";
    UNFIT("goods-unfit") = "A padlock goes on a chest, crate, larder, rack or barrel in your pack.";
    HAS_ONE("goods-has-one") = "That has a padlock already.";
    HAS_NONE("goods-has-none") = "That has no padlock.";
    LOCKED("goods-locked") = "You padlock { $chest }. Its menu takes the padlock off again.";
    UNLOCKED("goods-unlocked") = "You take the padlock off { $chest }.";
    SHUT("goods-shut") = "That is locked.";
    HOLDS_LOCKED("goods-holds-locked") = "That holds something which another has locked.";
    TAKE_OFF("goods-take-off") = "Take off the padlock";
}

pub(super) const PADLOCK: &str = "padlock";

/// It guards neither what is carried nor what is in a corpse. Nobody walks off with it inside something else.
pub(super) fn access(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Outcome {
    let is_standing = |outermost| world.item(outermost).is_ok_and(|it| it.details().corpse.is_none());
    if !matches!(world.root(item)?, RootPlace::Ground(outermost, _) if is_standing(outermost)) {
        return Ok(());
    }
    let is_shut = |id| world.item(id).is_ok_and(|it| it.ware().locked_by.is_some_and(|keyholder| keyholder != player));
    SHUT.when(world.containers_of(item).chain([item]).any(is_shut))?;
    HOLDS_LOCKED.when(need == ItemAccess::Take && world.contents_within(item).into_iter().any(is_shut))
}

pub(super) fn use_padlock(world: &mut World, player: MobileId, padlock: ItemId) -> Outcome {
    world.pick(player, CursorSpec::new(ON_WHAT), move |world, target| {
        let chest = target.item().ok_or(UNFIT)?;
        let template = world.item_template(world.item(chest)?);
        let has_a_lid = template.lasting && (template.container.is_some() || template.vessel.is_some());
        UNFIT.unless(has_a_lid && world.carries(player, chest))?;
        HAS_ONE.when(world.item(chest)?.ware().locked_by.is_some())?;
        world.with_access(player, padlock, ItemAccess::Take, move |world| {
            world.item_mut(chest)?.ware_mut().locked_by = Some(player);
            world.tell(player, LOCKED.with("chest", world.definite_name(chest)));
            world.use_up(padlock, 1, LedgerReason::PADLOCKS)
        });
        Ok(())
    })
}

pub(super) fn menu_item(player: MobileId, chest: ItemId) -> MenuItem {
    MenuItem::new(TAKE_OFF, ARMS_LENGTH, move |world| {
        world.with_access(player, chest, ItemAccess::Take, move |world| {
            let padlock = creation::item(world, PADLOCK, 1)?;
            world.item_mut(chest)?.ware_mut().locked_by.take().ok_or(HAS_NONE)?;
            world.tell(player, UNLOCKED.with("chest", world.definite_name(chest)));
            give(world, player, padlock, LedgerReason::PADLOCKS).map(drop)
        });
        Ok(())
    })
}

/// Whoever comes to carry a chest has its key.
pub(super) fn pass_keys(world: &mut World, moved: ItemId) -> Outcome {
    let Some(bearer) = world.holder(moved).filter(|&it| world.player(it).is_ok()) else { return Ok(()) };
    for id in world.contents_within(moved).into_iter().chain([moved]) {
        if world.item(id)?.ware().locked_by.is_some_and(|keyholder| keyholder != bearer) {
            world.item_mut(id)?.ware_mut().locked_by = Some(bearer);
        }
    }
    Ok(())
}
