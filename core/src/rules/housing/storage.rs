//! What is kept in a house is safe from all but its owners, up to a limit.

use super::guests;
use crate::{
    model::{ItemId, MobileId, Position},
    protocol::{Destination, Outcome},
    rules::{
        goods,
        land::{houses, rights, state::HouseRole},
        module::ItemAccess,
        servants,
    },
    world::{RootPlace, World},
};

crate::messages! {
    NOT_YOURS("house-not-yours") = "That belongs to { $house }.";
    NO_DROPPING("house-no-dropping") = "Only the owners of { $house } may leave things in it.";
    FULL("house-full") = "{ $house } holds { $most } items at most, and has { $used }.";
    BANK_FULL("house-bank-full") = "The owner must first make room in the bank box, where a house's things go if it is lost.";
}

/// Where an item lies, if it is the house's to guard: not a door, a corpse, or a container in a servant's care.
fn guarded_spot(world: &World, item: ItemId) -> Option<Position> {
    let Ok(RootPlace::Ground(outermost, at)) = world.root(item) else { return None };
    world.terrain().building_at(at)?;
    let is_in_care =
        [item].into_iter().chain(world.containers_of(item)).any(|it| servants::keeper_of(world, it).is_some());
    Some(at).filter(|_| houses::is_stored(world, outermost) && !is_in_care)
}

/// Friends may look into things. Only owners take, fill or use them up.
pub(super) fn may_handle(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Outcome {
    let Some((_, plot)) = guarded_spot(world, item).and_then(|at| houses::at(world, at)) else { return Ok(()) };
    let is_looking = need == ItemAccess::Use && goods::only_opens(world, item);
    let least = if is_looking { HouseRole::Friend } else { HouseRole::CoOwner };
    NOT_YOURS.with("house", plot.name()).when(rights::role(world, plot, player) < least)?;
    // The buyer of a house gets what is in it.
    guests::IN_TRADE.when(!is_looking && goods::is_in_trade(world, plot.title()))
}

pub(super) fn may_store(world: &World, player: MobileId, item: ItemId, to: Destination) -> Outcome {
    let spot = match to {
        Destination::Ground(at) => Some(Position { facet: world.position_of(player)?.facet, ..at }),
        Destination::Item(container, _) => guarded_spot(world, container),
        Destination::Mobile(_) | Destination::Wear(_) => None,
    };
    let Some((key, plot)) = spot.and_then(|at| houses::at(world, at)) else { return Ok(()) };
    NO_DROPPING.with("house", plot.name()).when(rights::role(world, plot, player) < HouseRole::CoOwner)?;
    if guarded_spot(world, item).and_then(|at| houses::at(world, at)).is_some_and(|(own, _)| own == key) {
        return Ok(());
    }
    let (used, most) = houses::storage(world, houses::get(world, key)?);
    let full = FULL.with("house", plot.name()).with("most", most).with("used", used);
    full.when(used + 1 + world.contents_within(item).len() > most)?;
    BANK_FULL.unless(goods::has_room_in_bank(world, plot.holder()))
}
