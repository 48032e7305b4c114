//! `flee`: a player runs from their foes, and calls their followers along.

use super::fights::{foes, opponent, set_war_mode};
use crate::{
    model::{MobileId, Position},
    protocol::{Command, Outcome, SpeechKind},
    rules::{followers, movement},
    world::World,
};

crate::messages! {
    NO_FOE("combat-flee-no-foe") = "Nothing is after you or your followers.";
    CORNERED("combat-flee-cornered") = "You see no way to run. Name a place with `go`.";
}

/// The first is far enough for a foe to give up.
const FLIGHT_TILES: [i32; 3] = [60, 30, 15];
/// Spoken orders stay English.
const CALL: &str = "all follow";

/// Open ground as straight away from the foe, and as far, as there is any.
fn refuge(world: &World, here: Position, foe: Position) -> Option<Position> {
    let away = foe.direction_to(here).unwrap_or_default();
    for tiles in FLIGHT_TILES {
        for turn in [0, 1, -1, 2, -2] {
            let (east, south) = away.turned(turn).offset();
            let ground = here.offset(east * tiles, south * tiles).and_then(|at| world.terrain().stand_at(at));
            if ground.is_some() {
                return ground;
            }
        }
    }
    None
}

pub(super) fn flee(world: &mut World, player: MobileId) -> Outcome {
    let followers_foe = followers::owned(world, player).find_map(opponent);
    let foe = foes(world, player).first().copied().or(followers_foe).ok_or(NO_FOE)?;
    let goal = refuge(world, world.position_of(player)?, world.position_of(foe)?).ok_or(CORNERED)?;
    movement::walk_to(world, player, goal, 2)?;
    if followers::owned(world, player).any(|follower| follower.is_present()) {
        world
            .enqueue(player, Command::Say { text: CALL.into(), manner: SpeechKind::Say, hue: 0, keywords: Vec::new() });
    }
    set_war_mode(world, player, false)
}
