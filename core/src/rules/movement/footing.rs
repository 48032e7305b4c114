//! Gets people out of walls and water after the map has changed under them.

use super::travel::travel;
use crate::{
    model::MobileId,
    protocol::Outcome,
    world::{TravelMethod, World},
};

crate::messages! {
    MOVED("movement-land-changed") = "The land has changed since you were last here, and you have been moved.";
}

const SEARCH_RADIUS: u16 = 16;

/// With no ground near, a player or a follower goes to where new characters start.
pub(super) fn regain(world: &mut World, id: MobileId) -> Outcome {
    let (mobile, terrain) = (world.present(id)?, world.terrain());
    let here = mobile.position;
    let on_this_tile = terrain.stand_at_as(here, world.mobile_template(mobile).gait());
    if on_this_tile == Some(here) {
        return Ok(());
    }
    let start = world.content.places.get(&world.settings().world.start);
    let refuge = start.filter(|_| mobile.is_player() || mobile.service.is_some()).map(|place| place.on(here.facet));
    let nearby = || [here].into_iter().chain(refuge).find_map(|near| terrain.nearest_standing(near, SEARCH_RADIUS));
    let Some(to) = on_this_tile.or_else(nearby) else { return Ok(()) };
    travel(world, id, to, TravelMethod::Alone)?;
    world.tell(id, MOVED);
    Ok(())
}
