//! Furniture on the ground belongs to whoever put it there, up to a limit for each account.

use std::time::Duration;

use super::state::PlacedFurniture;
use crate::{
    model::{Item, ItemId, ItemPlace, MobileId, Position},
    protocol::Outcome,
    rules::{allowances, land, servants},
    world::{Allegiance, RootPlace, World},
};

crate::messages! {
    TOO_MUCH("litter-too-much-furniture") =
        "An account may leave { $most } pieces of furniture standing. Pick one of yours up first.";
    IN_USE("litter-in-use") = "{ $owner } has just put that on their own land.";
}

const TIME_TO_SET_UP: Duration = Duration::from_mins(10);

/// What does not decay, and could be carried: a crate, a chair, a contract.
pub(super) fn lasts(world: &World, item: &Item) -> bool {
    world.item_template(item).lasting && world.is_movable(item) && item.details().corpse.is_none()
}

/// A house has a limit of its own.
pub(super) fn is_standing(world: &World, item: &Item) -> bool {
    matches!(item.place, ItemPlace::Ground(at) if world.terrain().building_at(at).is_none()) && lasts(world, item)
}

/// What a deleted character left is nobody's.
pub(super) fn standing(world: &World, item: ItemId) -> Option<PlacedFurniture> {
    world.tables.litter.standing.get(&item).copied().filter(|it| world.player(it.owner).is_ok())
}

/// Who left a piece standing.
pub fn owner(world: &World, item: ItemId) -> Option<MobileId> {
    standing(world, item).map(|it| it.owner)
}

/// Whether the owner of a piece that stands here would let this player handle it.
pub(super) fn trusts(world: &World, owner: MobileId, player: MobileId, at: Position) -> bool {
    allowances::household(world, player).contains(&owner)
        || matches!(world.stance(player, owner), Allegiance::Party | Allegiance::Ally)
        || land::has_right(world, player, at)
        || world.authority(player).is_staff()
}

/// A shopkeeper needs time to padlock a new piece, or to set a servant to work from it.
pub(super) fn may_take(world: &World, player: MobileId, item: ItemId) -> Outcome {
    let RootPlace::Ground(piece, at) = world.root(item)? else { return Ok(()) };
    let Some(PlacedFurniture { owner, last_used }) = standing(world, piece) else { return Ok(()) };
    let is_being_set_up = land::is_own_land(world, owner, at) && world.now().since(last_used) < TIME_TO_SET_UP;
    // A deed or a contract is meant to pass to whoever picks it up.
    let is_guarded = is_being_set_up && !world.item_template(world.item(piece)?).blessed && !has_own_rules(world, item);
    IN_USE.with("owner", world.definite_name(owner)).when(is_guarded && !trusts(world, owner, player, at))
}

/// Whether a servant or a padlock already says who may handle the item.
pub(super) fn has_own_rules(world: &World, item: ItemId) -> bool {
    let is_padlocked = |id| world.item(id).is_ok_and(|it| it.keyholder().is_some());
    world.containers_of(item).chain([item]).any(|it| servants::keeper_of(world, it).is_some() || is_padlocked(it))
}

pub(super) fn check_room(world: &World, player: MobileId, item: ItemId) -> Outcome {
    let most = world.settings().ultima.fairness.furniture.0;
    let mut held = 0;
    for owner in allowances::household(world, player) {
        let pieces = world.tables.litter.by_owner.range((owner, ItemId(0))..=(owner, ItemId(u32::MAX)));
        held += pieces.filter(|((_, piece), ())| *piece != item).count();
    }
    TOO_MUCH.with("most", most).unless(allowances::has_room(world, player, held, most))
}

/// A servant sets down the furniture that it is given, which then counts as the giver's.
pub(super) fn may_hand_over(world: &World, player: MobileId, item: ItemId, receiver: MobileId) -> Outcome {
    let Ok(servant) = servants::record(world, receiver) else { return Ok(()) };
    let is_outdoors = world.terrain().building_at(servant.spot()).is_none();
    if is_outdoors && lasts(world, world.item(item)?) && servants::is_furniture(world, item) {
        check_room(world, player, item)?;
    }
    Ok(())
}

/// Makes a piece that is nobody's this player's, if their account has room for it.
pub(super) fn adopt(world: &mut World, item: ItemId, owner: MobileId) {
    if standing(world, item).is_some() || world.player(owner).is_err() || check_room(world, owner, item).is_err() {
        return;
    }
    forget(world, item);
    let last_used = world.now();
    world.tables.litter.standing.insert(item, PlacedFurniture { owner, last_used });
    world.tables.litter.by_owner.insert((owner, item), ());
}

pub(super) fn forget(world: &mut World, item: ItemId) {
    if let Some(PlacedFurniture { owner, .. }) = world.tables.litter.standing.remove(&item) {
        world.tables.litter.by_owner.remove(&(owner, item));
    }
}

pub(super) fn put_down(world: &mut World, player: MobileId, item: ItemId) {
    if world.item(item).is_ok_and(|it| is_standing(world, it)) {
        adopt(world, item, player);
    }
}

/// Whose a piece that is nobody's becomes when a player uses it. A customer does not come to own a shop's crate.
fn heir(world: &World, piece: ItemId, player: MobileId) -> MobileId {
    let keeper = servants::keeper_of(world, piece).and_then(|servant| servants::record(world, servant).ok());
    let spot = world.position_of(piece).ok().filter(|&at| !land::has_right(world, player, at));
    let landholder = spot.and_then(|at| land::plot_at(world, at)).map(|plot| plot.holder());
    keeper.and_then(|servant| servant.employer()).or(landholder).unwrap_or(player)
}

/// A player has put down or opened this item, or moved something in or out of it.
pub(super) fn used(world: &mut World, player: MobileId, item: ItemId) {
    let (now, outermost) = (world.now(), world.containers_of(item).last().unwrap_or(item));
    if !world.item(outermost).is_ok_and(|it| is_standing(world, it)) {
        return;
    }
    adopt(world, outermost, heir(world, outermost, player));
    if let Some(standing) = world.tables.litter.standing.get_mut(&outermost) {
        standing.last_used = now;
    }
}
