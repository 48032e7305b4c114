//! Hunger, thirst and drunkenness.

use std::time::Duration;

use crate::{model::MobileId, world::World};

/// The time in which drunkenness falls by a point.
const SOBERING: Duration = Duration::from_secs(60);
const BLACKOUT: u8 = 100;

/// From 0 to 100.
pub fn drunkenness(world: &World, player: MobileId) -> u8 {
    let left = world.player(player).map_or(Duration::ZERO, |player| player.appetite.sober_at.since(world.now()));
    left.as_millis().div_ceil(SOBERING.as_millis()).min(BLACKOUT.into()) as u8
}
