//! Follower slots. The count is always worked out from the creatures themselves, never kept.

use crate::{
    model::{Mobile, MobileId, Presence},
    world::World,
};

/// What one creature of that template counts for.
pub fn slots_of(world: &World, template: &str) -> u32 {
    let tameable = world.content.taming.creatures.get(template).map(|tameable| tameable.slots);
    tameable.or(world.content.mobiles.or_plain(template).control_slots).unwrap_or(1)
}

/// Every creature that a player owns, wherever it is, oldest first.
pub fn owned(world: &World, owner: MobileId) -> impl Iterator<Item = &Mobile> {
    world.mobile(owner).into_iter().flat_map(|owner| &owner.owned).filter_map(|&id| world.mobile(id).ok())
}

/// The creatures in the world and under a rider count. Those in a stable do not.
pub fn is_active(creature: &Mobile) -> bool {
    matches!(creature.presence, Presence::Present | Presence::RiddenBy(_))
}

pub fn slots_used(world: &World, owner: MobileId) -> u32 {
    owned(world, owner).filter(|it| is_active(it)).map(|creature| slots_of(world, &creature.template)).sum()
}

pub fn limit(world: &World) -> u32 {
    world.settings().ultima.pets.max_followers.0
}

pub fn has_room(world: &World, owner: MobileId, slots: u32) -> bool {
    slots_used(world, owner).saturating_add(slots) <= limit(world)
}
