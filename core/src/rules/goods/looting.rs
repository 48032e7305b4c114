//! When taking from a corpse is a crime. A typed command asks first, since text shows no colour of guilt.

use crate::{
    model::{Facet, ItemId, MobileId},
    protocol::Outcome,
    rules::combat::state::Corpse,
    world::{RootPlace, World},
};

crate::messages! {
    CRIME("combat-loot-crime") = "Taking from { $corpse } is a crime. Do it anyway?";
    TITLE("combat-loot-title") = "Loot";
}

/// The corpse that an item is, or is in.
pub fn corpse_around(world: &World, item: ItemId) -> Option<(ItemId, &Corpse)> {
    let RootPlace::Ground(outermost, _) = world.root(item).ok()? else { return None };
    Some((outermost, world.item(outermost).ok()?.details().corpse.as_deref()?))
}

/// A player may let the party take from their corpse, and from those of their followers.
pub fn lets_loot(world: &World, owner: MobileId, player: MobileId) -> bool {
    let party = world.mobile(player).ok().and_then(|player| player.party);
    owner == player || party.is_some_and(|party| world.tables.parties.shares_corpse(party, owner))
}

pub fn is_crime_to_loot(world: &World, player: MobileId, item: ItemId) -> bool {
    let Some((_, corpse)) = corpse_around(world, item) else { return false };
    let has_leave = corpse.owner().is_some_and(|owner| lets_loot(world, owner, player));
    corpse.is_innocent() && !has_leave && !world.authority(player).is_staff()
}

/// Takes at once, or after a yes if taking any of the items is a crime.
pub fn ask_before_looting(
    world: &mut World,
    player: MobileId,
    items: &[ItemId],
    take: impl FnOnce(&mut World) -> Outcome + 'static,
) -> Outcome {
    let forbidden = items.iter().find(|&&item| is_crime_to_loot(world, player, item));
    let Some((id, corpse)) = forbidden.and_then(|&item| corpse_around(world, item)) else { return take(world) };
    // On Trammel, taking from a player's dead is refused instead.
    if corpse.owner().is_some() && world.position_of(id)?.facet == Facet::Trammel {
        return take(world);
    }
    world.confirm(player, TITLE, CRIME.with("corpse", world.definite_name(id)), take)
}
