//! The refusals that many subjects share.

use crate::{
    model::{EntityId, MobileId},
    protocol::{Message, Outcome},
    world::World,
};

/// Refuses with no words, as a wall does.
pub const SILENT: Message = Message::new("");
pub const TOO_FAR: Message = Message::cliloc(500446, "That is too far away.");
pub const OUT_OF_SIGHT: Message = Message::cliloc(500237, "You cannot see that.");
pub const DEAD: Message = Message::new("You are dead and cannot do that.");

pub const OFFLINE: Message = Message::new("{} is not in the world now.");
const NO_LONGER_STAFF: Message = Message::new("You no longer have the power for that.");
const ABOVE_YOU: Message = Message::new("{} has more power than you.");

/// How far a hand reaches, in tiles.
pub const ARMS_LENGTH: u16 = 2;

/// Refuses what is farther than this, or behind a wall.
pub fn in_reach(world: &World, actor: MobileId, target: impl Into<EntityId>, tiles: u16) -> Outcome {
    let target = target.into();
    TOO_FAR.unless(world.position_of(actor)?.is_within(tiles, world.position_of(target)?))?;
    OUT_OF_SIGHT.unless(world.in_line_of_sight(actor, target))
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
    ABOVE_YOU.with(world.definite_name(target)).when(target.mobile().is_some_and(outranks))
}
