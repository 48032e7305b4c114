//! What the world keeps about a servant.

use super::state::Servant;
use crate::{
    model::{EntityId, GuildId, MobileId},
    protocol::{Message, Outcome},
    rules::{guilds, land},
    world::World,
};

crate::messages! {
    pub(super) NOT_A_SERVANT("servants-not-a-servant") = "That is not a servant.";
}

/// What a mobile keeps as a servant.
pub fn record(world: &World, servant: MobileId) -> Outcome<&Servant> {
    world.mobile(servant)?.servant.as_deref().ok_or(NOT_A_SERVANT.into())
}

pub(super) fn record_mut(world: &mut World, servant: MobileId) -> Outcome<&mut Servant> {
    world.mobile_mut(servant)?.servant.as_deref_mut().ok_or(NOT_A_SERVANT.into())
}

/// The guild that holds the servant, if one does.
pub(super) fn guild_of(world: &World, servant: MobileId) -> Option<GuildId> {
    guilds::holder_of(world, servant, record(world, servant).ok()?.employer?)
}

pub(super) fn as_servant(world: &World, thing: impl Into<EntityId>) -> Option<MobileId> {
    thing.into().mobile().filter(|&id| record(world, id).is_ok())
}

/// Tells the employer now, or at the next login.
pub(super) fn tell_employer(world: &mut World, servant: MobileId, news: Message) {
    if let Some(employer) = record(world, servant).ok().and_then(|it| it.employer) {
        world.tell_or_keep(employer, news);
    }
}

pub(super) fn address(world: &World, servant: MobileId) -> String {
    let Ok(at) = world.position_of(servant) else { return String::new() };
    let place = world.content.places.around(at).next().map(|(_, place)| place.name.clone());
    let place = land::plot_at(world, at).and_then(|plot| plot.chosen_name()).map(str::to_owned).or(place);
    format!("{}, {}", place.unwrap_or_else(|| format!("{} {}", at.x, at.y)), at.facet)
}
