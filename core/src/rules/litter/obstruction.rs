//! A UO client cannot walk through furniture, and nobody can move a piece that another has padlocked. So some spots take
//! no furniture, and shared ground takes no padlock.

use super::owners;
use crate::{
    model::{Item, ItemId, ItemPlace, MobileId, Position},
    protocol::Outcome,
    rules::{land, movement, servants},
    world::World,
};

crate::messages! {
    IN_THE_WAY("litter-in-the-way") = "That would be in the way of { $passage }.";
    SHARED_GROUND("litter-shared-ground") =
        "A padlocked thing may be left only on land that you hold or have a permit for, or in the open country.";
    NO_WAY_ROUND("litter-no-way-round") =
        "A padlocked thing must have open ground all round it, and stand beside no other, so that anyone can get past.";
    ACROSS_A_BORDER("litter-across-a-border") =
        "A padlocked thing must not stand beside one that is off this plot, so that anyone can get past.";
    PADLOCK_GONE("litter-padlock-gone") = "The padlock has come off { $chest }, which was left in others' way.";
}

fn is_at_home(world: &World, player: MobileId, at: Position) -> bool {
    world.authority(player).is_staff() || land::has_right(world, player, at)
}

/// Refuses a square, of so many tiles to each side, that has a passage in it or beside it.
pub fn check_passages(world: &World, middle: Position, reach: u16) -> Outcome {
    for near in world.items_near(middle, reach + 1) {
        if movement::is_passage(world, near) {
            return Err(IN_THE_WAY.with("passage", world.definite_name(near)).into());
        }
    }
    Ok(())
}

/// A piece on or beside a servant's container would catch what customers drag there.
fn check_counters(world: &World, piece: ItemId, at: Position) -> Outcome {
    for near in world.items_near(at, 1) {
        if near != piece && servants::keeper_of(world, near).is_some() {
            return Err(IN_THE_WAY.with("passage", world.definite_name(near)).into());
        }
    }
    Ok(())
}

/// The piece itself, and whatever in it is padlocked, each with its keyholder.
fn padlocks(world: &World, item: ItemId) -> Vec<(ItemId, MobileId)> {
    let all = world.contents_within(item).into_iter().chain([item]);
    all.filter_map(|id| Some((id, world.item(id).ok()?.keyholder()?))).collect()
}

fn may_padlock_stand(world: &World, keyholder: MobileId, piece: ItemId, at: Position) -> Outcome {
    if is_at_home(world, keyholder, at) {
        // Or a few plots could wall in the one between them.
        let plot_of = |tile| land::plots::keyed_at(world, tile).map(|(key, _)| key);
        return ACROSS_A_BORDER.when(padlocked_beside(world, piece, at).any(|there| plot_of(there) != plot_of(at)));
    }
    check_passages(world, at, 0)?;
    let is_town_or_dungeon = world.content.places.around(at).any(|(_, place)| !place.rules.is_empty());
    SHARED_GROUND.when(is_town_or_dungeon || land::plot_at(world, at).is_some())?;
    NO_WAY_ROUND.unless(has_way_round(world, piece, at))
}

/// While each tile around it is open, no number of padlocked pieces makes a wall or stops up a bridge.
fn has_way_round(world: &World, piece: ItemId, at: Position) -> bool {
    for (east, south) in itertools::iproduct!(-1..=1, -1..=1) {
        if at.offset(east, south).and_then(|tile| world.terrain().stand_at(tile)).is_none() {
            return false;
        }
    }
    padlocked_beside(world, piece, at).next().is_none()
}

/// The tiles next to this one on which some other piece with a padlock stands.
fn padlocked_beside(world: &World, piece: ItemId, at: Position) -> impl Iterator<Item = Position> {
    world.items_near(at, 1).into_iter().filter_map(move |other| {
        let there = world.position_of(other).ok()?;
        (other != piece && there.distance(at) == 1 && !padlocks(world, other).is_empty()).then_some(there)
    })
}

pub(super) fn may_put_down(world: &World, player: MobileId, item: &Item, at: Position) -> Outcome {
    if owners::lasts(world, item) && world.terrain().building_at(at).is_none() {
        owners::check_room(world, player, item.id)?;
        if !is_at_home(world, player, at) && !world.item_template(item).blessed {
            check_passages(world, at, 0)?;
            check_counters(world, item.id, at)?;
        }
    }
    if padlocks(world, item.id).is_empty() { Ok(()) } else { may_padlock_stand(world, player, item.id, at) }
}

/// For what reaches the ground by another way than its owner's hand, as from a pack horse.
pub(super) fn strip_padlocks(world: &mut World, item: ItemId) -> Outcome {
    let outermost = world.item(world.containers_of(item).last().unwrap_or(item))?;
    let ItemPlace::Ground(at) = outermost.place else { return Ok(()) };
    // A corpse soon goes, and a servant watches over its own containers.
    if outermost.details().corpse.is_some() || servants::keeper_of(world, outermost.id).is_some() {
        return Ok(());
    }
    for (chest, keyholder) in padlocks(world, item) {
        if may_padlock_stand(world, keyholder, item, at).is_err() {
            world.item_mut(chest)?.set_keyholder(None);
            world.tell_or_keep(keyholder, PADLOCK_GONE.with("chest", world.definite_name(chest)));
        }
    }
    Ok(())
}
