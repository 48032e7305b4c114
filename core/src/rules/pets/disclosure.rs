//! What would cost a buyer a follower soon after paying for it, and what does not come with it.

use super::{gear, loyalty, packs, token::token_of};
use crate::{
    model::{EntityId, Mobile, Presence},
    protocol::Message,
    world::World,
};

crate::messages! {
    DISLOYAL("pets-offer-disloyal") = "Loyalty { $loyalty } of 100: it goes wild unless it is fed";
    POISONED("pets-offer-poisoned") = "Poisoned";
    LOAD_STAYS("pets-offer-load-stays") = "Comes without its load and any gear that it was lent";
}

/// The follower that a token stands for in a trade, or one that a seller has.
pub fn follower_on_offer(world: &World, thing: EntityId) -> Option<&Mobile> {
    match thing {
        EntityId::Item(token) => world.mobile(token_of(world, token)?.creature).ok(),
        EntityId::Mobile(id) => world.mobile(id).ok().filter(|pet| pet.presence == Presence::ForSale),
    }
}

pub(super) fn describe(world: &World, thing: EntityId, lines: &mut Vec<Message>) {
    let Some(follower) = follower_on_offer(world, thing) else { return };
    if let Some(loyalty) = loyalty::loyalty(follower).filter(|&loyalty| loyalty < loyalty::CONTENTED) {
        lines.push(DISLOYAL.with("loyalty", loyalty));
    }
    if follower.conditions.poisoned {
        lines.push(POISONED);
    }
    if !packs::load_of(world, follower.id).is_empty() || !gear::lent(world, follower).is_empty() {
        lines.push(LOAD_STAYS);
    }
}
