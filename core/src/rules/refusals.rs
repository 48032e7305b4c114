//! The refusals that many rule modules share.

use crate::{
    model::{EntityId, MobileId},
    protocol::Outcome,
    world::{REACH, World},
};

crate::messages! {
    pub TOO_FAR("too-far", cliloc 500446) = "That is too far away.";
    pub OUT_OF_SIGHT("out-of-sight", cliloc 500237) = "You cannot see that.";
    pub DEAD("dead") = "You are dead and cannot do that.";
    pub OFFLINE("offline") = "{ $player } is not in the world now.";
    ABROAD("abroad") = "{ $player } is in another realm.";
    NO_LONGER_STAFF("no-longer-staff") = "You no longer have the power for that.";
    ABOVE_YOU("above-you") = "{ $target } has more power than you.";
}

/// How far a hand reaches, in tiles.
pub const ARMS_LENGTH: u16 = 2;

/// Refuses what is farther than this, or behind a wall.
pub fn in_reach(world: &World, actor: MobileId, target: impl Into<EntityId>, tiles: u16) -> Outcome {
    let target = target.into();
    TOO_FAR.with(REACH, tiles).unless(world.position_of(actor)?.is_within(tiles, world.position_of(target)?))?;
    OUT_OF_SIGHT.with(REACH, tiles).unless(world.in_line_of_sight(actor, target))
}

/// Refuses the record that a character has left behind, where a change would be lost.
pub fn not_abroad(world: &World, character: MobileId) -> Outcome {
    ABROAD.with("player", world.definite_name(character)).when(world.is_abroad(character))
}

/// Refuses a ghost.
pub fn alive(world: &World, actor: MobileId) -> Outcome {
    DEAD.unless(world.present(actor)?.is_alive())
}

/// Refuses a staff command on someone of more power, or from one who lost theirs while a dialog was open.
pub fn has_power_over(world: &World, staff: MobileId, target: impl Into<EntityId>) -> Outcome {
    let (authority, target) = (world.authority(staff), target.into());
    NO_LONGER_STAFF.unless(authority.is_staff())?;
    let outranks = |id| world.mobile(id).is_ok_and(|other| other.power() > authority);
    ABOVE_YOU.with("target", world.definite_name(target)).when(target.mobile().is_some_and(outranks))
}
