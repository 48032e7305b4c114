//! Whom a player leads, how near they keep, and their slots. The count of slots is always
//! worked out from the creatures themselves, never kept.

use crate::{
    model::{Mobile, MobileId, Presence, SkillValue, words},
    rules::pets::state::Order,
    world::World,
};

pub const FOLLOWS_WITHIN: u16 = 2;
pub const GUARDS_WITHIN: u16 = 3;
/// A follower farther behind than this is moved beside its leader.
pub const CATCH_UP_BEYOND: u16 = 16;
/// A follower farther behind than this is not coming.
pub const LOST_BEYOND: u16 = 24;

/// How near its owner it stands, if its order is to keep up with them.
pub fn heel_distance(follower: &Mobile) -> Option<u16> {
    let service = follower.service.as_ref().filter(|it| it.takes_orders())?;
    match service.order() {
        Order::Follow(whom) if whom == service.owner() => Some(FOLLOWS_WITHIN),
        Order::Guard => Some(GUARDS_WITHIN),
        _ => None,
    }
}

/// What one creature of that template counts for.
pub fn slots_of(world: &World, template: &str) -> u32 {
    let tameable = world.content.taming.creatures.get(template).map(|tameable| tameable.slots);
    tameable.or(world.content.mobiles.or_plain(template).control_slots).unwrap_or(1)
}

/// What this creature counts for, as it has been trained.
pub fn slots(world: &World, creature: &Mobile) -> u32 {
    slots_of(world, &creature.template) + creature.career().extra_slots()
}

/// The Animal Taming that it asks, as it has been trained. `None` for what cannot be tamed.
pub fn taming_asked(world: &World, creature: &Mobile) -> Option<SkillValue> {
    taming_for(world, &creature.template, creature.career().extra_slots())
}

pub fn taming_for(world: &World, template: &str, extra_slots: u32) -> Option<SkillValue> {
    let kind = world.content.taming.creatures.get(template)?;
    let training = world.content.careers.of_pets().training.as_ref();
    Some(training.map_or(kind.min_skill(), |it| it.taming_asked(kind.min_skill(), kind.slots, extra_slots)))
}

/// Whether each word that was typed is in the name. This is for followers out of view, which naming cannot find.
pub fn answers_to(name: &str, typed: &str) -> bool {
    words::split(typed).all(|word| words::split(name).any(|own| own == word))
}

/// Its name, its title and its kind.
pub fn all_names(world: &World, creature: &Mobile) -> String {
    let kind = world.mobile_template(creature).name.as_deref().unwrap_or_default();
    format!("{} {kind} {}", creature.full_name(), creature.template)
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
    owned(world, owner).filter(|it| is_active(it)).map(|creature| slots(world, creature)).sum()
}

pub fn limit(world: &World) -> u32 {
    world.settings().ultima.pets.max_followers.0
}

pub fn has_room(world: &World, owner: MobileId, slots: u32) -> bool {
    slots_used(world, owner).saturating_add(slots) <= limit(world)
}
