//! A house's walls, doors, storage and pen.

use super::{
    plots,
    state::{House, Plot},
};
use crate::{
    content::houses::HousePlan,
    model::{Area, ItemId, ItemPlace, Key, LedgerReason, MobileId, Position, terrain::Building, words},
    protocol::Outcome,
    rules::creation,
    world::World,
};

crate::messages! {
    pub NO_HOUSE("house-none-here") = "There is no house there.";
}

const FOUNDATION: &str = "house";

pub fn get(world: &World, key: Position) -> Outcome<&House> {
    plots::get(world, key)?.house().ok_or(NO_HOUSE.into())
}

/// The plot whose house covers this tile. It is quick, since every step asks.
pub fn at(world: &World, tile: Position) -> Option<(Position, &Plot)> {
    let key = plots::key_of(world, world.terrain().building_at(tile)?.foundation)?;
    Some((key, plots::get(world, key).ok()?))
}

/// In the middle of the plot.
pub fn footprint(plot: &Plot, plan: &HousePlan) -> Area {
    let (Area { x1, y1, x2, y2 }, (width, depth)) = (plot.area, plan.size);
    let (x1, y1) = (x1.midpoint(x2) - u16::from(width / 2), y1.midpoint(y2) - u16::from(depth / 2));
    Area { x1, y1, x2: x1 + u16::from(width) - 1, y2: y1 + u16::from(depth) - 1 }
}

/// Puts up a house with its floor at that height. The caller has checked the site and cleared it.
pub fn build(world: &mut World, key: Position, id: &Key, plan: &HousePlan, floor: i8) -> Outcome {
    let footprint = footprint(plots::get(world, key)?, plan);
    let corner = Position::new(key.facet, footprint.x1, footprint.y1, floor);
    let tile =
        |x: u8, y: u8| ItemPlace::Ground(Position { x: corner.x + u16::from(x), y: corner.y + u16::from(y), ..corner });
    let mut foundation = creation::item(world, FOUNDATION, 1)?;
    foundation.details_mut().name = Some(words::with_article(&plan.name));
    let foundation = world.add_item(foundation, tile(plan.size.0 / 2, plan.size.1 / 2), LedgerReason::HOUSES)?;
    let mut doors = Vec::new();
    for door in &plan.doors {
        let item = creation::item(world, &door.item, 1)?;
        doors.push(world.add_item(item, tile(door.x, door.y), LedgerReason::HOUSES)?);
    }

    let house = House {
        plan: id.clone(),
        corner,
        footprint,
        foundation,
        doors,
        locked: false,
        roles: Default::default(),
        pen: Vec::new(),
    };
    world.add_building(building(world, &house));
    plots::edit(world, key, |plot| plot.house = Some(Box::new(house)))
}

/// The caller has seen to what it kept.
pub fn pull_down(world: &mut World, key: Position) -> Outcome {
    let Some(house) = plots::edit(world, key, |plot| plot.house.take())? else { return Ok(()) };
    world.remove_building(house.corner);
    for part in house.doors.into_iter().chain([house.foundation]) {
        if world.item(part).is_ok() {
            world.remove_item(part, LedgerReason::HOUSES)?;
        }
    }
    Ok(())
}

/// While its plan is away a house has no walls, and still keeps strangers from what is in it.
fn building(world: &World, house: &House) -> Building {
    let pieces = world.content.houses.get(&house.plan).map(|plan| plan.pieces.clone()).unwrap_or_default();
    Building { foundation: house.foundation, corner: house.corner, footprint: house.footprint, pieces }
}

pub(super) fn raise_all(world: &mut World) {
    let buildings: Vec<_> = plots::all(world).filter_map(|(_, plot)| Some(building(world, plot.house()?))).collect();
    world.replace_buildings(buildings);
}

/// What is on the ground in an area of a plot, on any storey.
pub fn items_in(world: &World, key: Position, area: Area) -> Vec<ItemId> {
    let (middle, reach) = plots::span_of(key, area);
    let mut items = world.items_near(middle, reach);
    items.retain(|&id| world.position_of(id).is_ok_and(|at| area.contains(at)));
    items
}

/// Not a door, a sign or a corpse.
pub fn is_stored(world: &World, id: ItemId) -> bool {
    world.item(id).is_ok_and(|item| world.is_movable(item) && item.details().corpse.is_none())
}

/// How many items it holds, and how many it may. Those in containers count, except where customers can add to them.
pub fn storage(world: &World, house: &House) -> (usize, usize) {
    let stored = items_in(world, house.corner, house.footprint).into_iter().filter(|&id| is_stored(world, id));
    let is_stock = |id| world.containers_of(id).any(|outer| world.tables.servants.is_station(outer));
    let used =
        stored.flat_map(|id| world.contents_within(id).into_iter().chain([id])).filter(|&id| !is_stock(id)).count();
    (used, world.content.houses.get(&house.plan).map_or(used, |plan| plan.storage))
}

/// Whether what lies on this tile is safe from decay. What falls on the floor of a full house is not.
pub fn shelters(world: &World, tile: Position) -> bool {
    let house = at(world, tile).and_then(|(_, plot)| plot.house());
    house.map(|house| storage(world, house)).is_some_and(|(used, most)| used <= most)
}

pub(super) fn edit(world: &mut World, key: Position, change: impl FnOnce(&mut House)) -> Outcome {
    plots::edit(world, key, |plot| plot.house.as_deref_mut().map(change))?.ok_or(NO_HOUSE.into())
}

pub fn edit_pen(world: &mut World, key: Position, change: impl FnOnce(&mut Vec<MobileId>)) -> Outcome {
    edit(world, key, |house| change(&mut house.pen))
}
