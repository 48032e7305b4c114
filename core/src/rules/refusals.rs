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

/// How far a hand reaches, in tiles.
pub const ARMS_LENGTH: u16 = 2;

/// Refuses what is farther than this, or behind a wall.
pub fn in_reach(world: &World, actor: MobileId, target: impl Into<EntityId>, tiles: u16) -> Outcome {
    let target = target.into();
    TOO_FAR.unless(world.position_of(actor)?.is_within(tiles, world.position_of(target)?))?;
    OUT_OF_SIGHT.unless(world.in_line_of_sight(actor, target))
}
