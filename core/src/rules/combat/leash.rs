//! A follower leaves a fight rather than lose its owner.

use super::fights::{opponent, stop_fighting};
use crate::{
    model::MobileId,
    protocol::Message,
    rules::followers::{self, CATCH_UP_BEYOND, LOST_BEYOND},
    world::{Activity, VIEW_RANGE, World},
};

crate::messages! {
    GIVES_UP("combat-creature-gives-up") = "{ $follower } gives up the chase rather than lose sight of you.";
    BREAKS_OFF("pets-breaks-off") = "{ $follower } leaves the fight to keep up with you.";
}

/// Returns whether it gave up, because the chase has led out of its owner's view.
pub(super) fn give_up_chase(world: &mut World, follower: MobileId, owner: MobileId) -> bool {
    break_off_beyond(world, follower, owner, VIEW_RANGE, GIVES_UP)
}

/// A walk that the world steers does not stop for a fight on the way, and must not cost its walker a follower.
pub fn keep_up_with_journey(world: &mut World, follower: MobileId) {
    let Ok(creature) = world.mobile(follower) else { return };
    let Some(owner) = creature.owner() else { return };
    if opponent(creature).is_none() || followers::heel_distance(creature).is_none() {
        return;
    }
    if world.online_state(owner).is_ok_and(|state| matches!(state.activity, Activity::Walking(_))) {
        break_off_beyond(world, follower, owner, CATCH_UP_BEYOND, BREAKS_OFF);
    }
}

/// Returns whether it broke off. One that is too far to find its way back fights on.
fn break_off_beyond(world: &mut World, follower: MobileId, owner: MobileId, tiles: u16, notice: Message) -> bool {
    if world.within(tiles, follower, owner) || !world.within(LOST_BEYOND, follower, owner) {
        return false;
    }
    world.tell(owner, notice.with("follower", world.definite_name(follower)));
    stop_fighting(world, follower);
    true
}
