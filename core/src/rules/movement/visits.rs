//! Walking to a spot that another player chose, such as a named plot or a seller. It could lie among dragons.

use super::journeys::walk_to;
use crate::{
    model::{MobileId, Position},
    protocol::Outcome,
    rules::land,
    world::{GameEvent, World},
};

crate::messages! {
    TITLE("movement-visit-title") = "A walk into the wilds";
    QUESTION("movement-visit-question") =
        "{ $name } is outside any town, in { $place } on { $facet }. The way may be deadly. Walk there anyway?";
    WILDERNESS("movement-visit-wilderness") = "the wilderness";
}

/// A walk this short leads into no danger that the player is not near already.
const SHORT_WALK: u16 = 100;

/// Asks first, unless the goal is near, in a town or the player's own.
pub fn visit(world: &mut World, player: MobileId, name: &str, goal: Position) -> Outcome {
    let set_out = move |world: &mut World| {
        walk_to(world, player, goal, 0)?;
        world.report(GameEvent::SetOut { player, goal });
        Ok(())
    };
    let (here, places) = (world.position_of(player)?, &world.content.places);
    let is_safe = here.facet == goal.facet && (here.is_within(SHORT_WALK, goal) || places.rule_holds("guarded", goal));
    let is_own = land::plot_at(world, goal).is_some_and(|plot| plot.holder() == player);
    if is_safe || is_own {
        return set_out(world);
    }
    let place = places.around(goal).next().map_or_else(|| WILDERNESS.to_string(), |(_, place)| place.name.clone());
    let question = QUESTION.with("name", name).with("place", place).with("facet", goal.facet);
    world.confirm(player, TITLE, question, set_out)
}
