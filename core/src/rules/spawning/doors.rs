//! A UO installation's maps have doorways but no doors. These are hung square by square, as players first come near.

use std::{collections::BTreeSet, time::Duration};

use itertools::iproduct;

use super::{doorways, state::SurveyedSquare};
use crate::{
    content::Content,
    model::{Area, ItemPlace, LedgerReason, MobileId, Position},
    protocol::Outcome,
    rules::creation,
    world::{VIEW_RANGE, World},
};

/// Of a square, which is as much as is searched in one go.
const SIDE: u16 = 32;
/// A door is there a few steps before it can be seen.
const RANGE: u16 = VIEW_RANGE + 4;

/// Searches one new square near the player, and comes back for the next.
pub(super) fn hang_near(world: &mut World, player: MobileId) -> Outcome {
    if world.content.installed.is_none() || !world.present(player)?.is_player() {
        return Ok(());
    }
    let here = world.position_of(player)?;
    let (near, corners) = (Area::around(here, RANGE), |low, high| (low / SIDE * SIDE..=high).step_by(SIDE.into()));
    let squares = iproduct!(corners(near.x1, near.x2), corners(near.y1, near.y2));
    let mut squares = squares.map(|(x, y)| Position::new(here.facet, x, y, 0));
    let Some(corner) = squares.find(|corner| !world.tables.spawning.surveys.contains_key(corner)) else {
        return Ok(());
    };
    survey(world, corner);
    world.after(Duration::ZERO, move |world| hang_near(world, player));
    Ok(())
}

fn survey(world: &mut World, corner: Position) {
    let area = Area { x1: corner.x, y1: corner.y, x2: corner.x + SIDE - 1, y2: corner.y + SIDE - 1 };
    let mut found = doorways::find(world.terrain(), corner.facet, area);
    if !found.is_empty() {
        for taken in fixed_items(&world.content) {
            found.remove(&taken);
        }
    }
    let mut doors = Vec::new();
    for (at, template) in found {
        match creation::item(world, template, 1)
            .and_then(|door| world.add_item(door, ItemPlace::Ground(at), LedgerReason::DOORS))
        {
            Ok(door) => doors.push((at, door)),
            Err(refusal) => tracing::warn!("no door could be hung at {at}: {refusal}"),
        }
    }
    let survey = SurveyedSquare { doors, terrain: world.terrain().fingerprint() };
    world.tables.spawning.surveys.insert(corner, survey);
}

/// A doorway that has a fixture in it needs no door.
fn fixed_items(content: &Content) -> impl Iterator<Item = Position> {
    content.fixtures.values().filter(|fixture| fixture.item.is_some()).map(|fixture| fixture.position)
}

/// Takes down the doors of each square whose ground has changed, or where a fixture now fills a doorway.
pub(super) fn review(world: &mut World) {
    let (terrain, taken): (_, BTreeSet<_>) = (world.terrain().fingerprint(), fixed_items(&world.content).collect());
    let is_stale = |it: &SurveyedSquare| it.terrain != terrain || it.doors.iter().any(|(at, _)| taken.contains(at));
    let stale = world.tables.spawning.surveys.iter().filter(|(_, survey)| is_stale(survey));
    for corner in stale.map(|(&corner, _)| corner).collect::<Vec<_>>() {
        let survey = world.tables.spawning.surveys.remove(&corner).unwrap_or_default();
        for (_, door) in survey.doors {
            let removed = world.remove_item(door, LedgerReason::DOORS);
            world.expect_success("taking down a door", removed);
        }
    }
    for player in world.online().collect::<Vec<_>>() {
        let hung = hang_near(world, player);
        world.expect_success("hanging doors", hung);
    }
}
