//! Who may take from a corpse, and what follows if they do.

use crate::{
    model::{Facet, ItemId, MobileId, words},
    protocol::Outcome,
    rules::{
        combat::crime::standing,
        goods::{self, corpse_around, is_crime_to_loot, lets_loot},
        module::ItemAccess,
    },
    world::World,
};

crate::messages! {
    NO_STOWING("combat-corpse-no-stowing") = "You cannot put things into a corpse.";
    NO_LOOTING("combat-corpse-no-looting") = "On Trammel you cannot take from another player's dead.";
    NOT_EARNED("combat-corpse-not-earned") = "That is kept for those who killed it, for { $span } more.";
    TAKE_IT_FIRST("combat-corpse-take-it-first") = "You must take that from the corpse first.";
}

/// Gives these players the first claim to the corpse of what was nobody's.
pub(super) fn keep_for(world: &mut World, corpse: ItemId, looters: Vec<MobileId>) -> Outcome {
    let free_at = world.now() + world.settings().ultima.fairness.loot_seconds.duration();
    if let Some(corpse) = world.item_mut(corpse)?.details_mut().corpse.as_mut().filter(|it| it.owner.is_none()) {
        (corpse.looters, corpse.free_at) = (looters, free_at);
    }
    Ok(())
}

/// Refuses what a player may not do with a corpse, or with something in one.
pub fn may_access(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Outcome {
    let Some((outermost, corpse)) = corpse_around(world, item) else { return Ok(()) };
    match need {
        ItemAccess::Fill => Err(NO_STOWING.into()),
        ItemAccess::Use => TAKE_IT_FIRST.unless(goods::only_opens(world, item)),
        ItemAccess::Take | ItemAccess::Carve => {
            if world.authority(player).is_staff() || world.position_of(outermost)?.facet != Facet::Trammel {
                return Ok(());
            }
            NO_LOOTING.when(corpse.owner.is_some_and(|owner| !lets_loot(world, owner, player)))?;
            let left = words::span(corpse.free_at.since(world.now()));
            NOT_EARNED.with("span", left).when(corpse.is_kept_from(player, world.now()))
        }
    }
}

/// Handing a thing straight to a follower would hide whose hand took it.
pub fn may_hand_over(world: &World, player: MobileId, item: ItemId) -> Outcome {
    TAKE_IT_FIRST.when(is_crime_to_loot(world, player, item))
}

pub fn took_from(world: &mut World, player: MobileId, container: ItemId) -> Outcome {
    if is_crime_to_loot(world, player, container) { standing::set_criminal(world, player, true) } else { Ok(()) }
}
