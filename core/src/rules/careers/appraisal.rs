//! What a tooltip tells of a follower's career, and all that a buyer needs of one that is on offer.

use super::{heredity, pedigree};
use crate::{
    model::{ItemId, Mobile, MobileId, Presence},
    protocol::Message,
    world::World,
};

crate::messages! {
    LEVEL("careers-label-level") = "Level { $level }";
    ON_OFFER("careers-label-on-offer") = "Level { $level }, strength { $strength }, { $hits } hits";
}

pub(super) fn describe_creature(world: &World, id: MobileId, lines: &mut Vec<Message>) {
    let Ok(creature) = world.mobile(id) else { return };
    if creature.career().level() > 1 {
        lines.push(LEVEL.with("level", creature.career().level()));
    }
    if creature.presence == Presence::ForSale {
        lines.extend(breeding(world, creature));
    }
}

/// For the token that stands for a follower in a trade.
pub(super) fn describe_token(world: &World, id: ItemId, lines: &mut Vec<Message>) {
    let token = world.item(id).ok().and_then(|item| item.details().transfer.as_ref());
    let Some(creature) = token.and_then(|token| world.mobile(token.creature()).ok()) else { return };
    let level = ON_OFFER.with("level", creature.career().level());
    lines.push(level.with("strength", creature.natural_stats().strength).with("hits", creature.hits.max));
    lines.extend(breeding(world, creature));
}

fn breeding(world: &World, creature: &Mobile) -> Option<Message> {
    if creature.is_human() {
        return None;
    }
    Some(Message::plain(pedigree::note(world, &heredity::as_ancestor(world, creature))))
}
