//! A UO installation's maps have doorways but no doors. These are hung square by square, as players first come near.

use std::{collections::BTreeSet, time::Duration};

use itertools::iproduct;

use super::doorways;
use super::state::Survey;
use crate::{
    content::Content,
    model::{Area, ItemPlace, MobileId, Position},
    protocol::Outcome,
    rules::{creation, refusals::SILENT},
    world::{VIEW_RANGE, World},
};

const WHY: &str = "doors";
/// Of a square, which is as much as is searched in one go.
const SIDE: u16 = 32;
/// A door is there a few steps before it can be seen.
const RANGE: u16 = VIEW_RANGE + 4;

pub(super) fn hang_around(world: &mut World, player: MobileId) -> Outcome {
    SILENT.unless(world.content.installed.is_some() && world.present(player)?.is_player())?;
    let here = world.position_of(player)?;
    let (near, corners) = (Area::around(here, RANGE), |low, high| (low / SIDE * SIDE..=high).step_by(SIDE.into()));
    let squares = iproduct!(corners(near.x1, near.x2), corners(near.y1, near.y2));
    let mut squares = squares.map(|(x, y)| Position::new(here.facet, x, y, 0));
    let corner = squares.find(|corner| !world.tables.spawning.surveys.contains_key(corner)).ok_or(SILENT)?;
    survey(world, corner);
    world.after(Duration::ZERO, move |world| hang_around(world, player));
    Ok(())
}

fn survey(world: &mut World, corner: Position) {
    let area = Area { x1: corner.x, y1: corner.y, x2: corner.x + SIDE - 1, y2: corner.y + SIDE - 1 };
    let mut found = doorways::find(world.terrain(), corner.facet, area);
    if !found.is_empty() {
        fixed_items(&world.content).for_each(|taken| _ = found.remove(&taken));
    }
    let hang = |(at, template)| {
        let door = creation::item(world, template, 1).and_then(|it| world.add_item(it, ItemPlace::Ground(at), WHY));
        Some((at, door.inspect_err(|refusal| tracing::warn!("no door could be hung at {at}: {refusal}")).ok()?))
    };
    let survey = Survey { doors: found.into_iter().filter_map(hang).collect(), terrain: world.terrain().fingerprint() };
    world.tables.spawning.surveys.insert(corner, survey);
}

/// A doorway that has a fixture in it needs no door.
fn fixed_items(content: &Content) -> impl Iterator<Item = Position> {
    content.fixtures.values().filter(|fixture| fixture.item.is_some()).map(|fixture| fixture.position)
}

/// Takes down the doors of each square whose ground has changed, or where a fixture now fills a doorway.
pub(super) fn review(world: &mut World) {
    let (terrain, taken): (_, BTreeSet<_>) = (world.terrain().fingerprint(), fixed_items(&world.content).collect());
    let is_stale = |it: &Survey| it.terrain != terrain || it.doors.iter().any(|(at, _)| taken.contains(at));
    let stale = world.tables.spawning.surveys.iter().filter(|(_, survey)| is_stale(survey));
    for corner in stale.map(|(&corner, _)| corner).collect::<Vec<_>>() {
        let survey = world.tables.spawning.surveys.remove(&corner).unwrap_or_default();
        survey.doors.into_iter().for_each(|(_, door)| _ = world.remove_item(door, WHY));
    }
    world.online().collect::<Vec<_>>().into_iter().for_each(|player| _ = hang_around(world, player));
}
