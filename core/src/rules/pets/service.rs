//! Whose a creature is, and whom it listens to.

use super::{foals, state::FollowerService};
use crate::{
    model::{EntityId, Mobile, MobileId},
    protocol::{Failure, Outcome},
    rules::{
        contact, followers,
        naming::{self, SearchScope},
        refusals::{TOO_FAR, alive},
    },
    world::World,
};

crate::messages! {
    pub(super) NOT_YOURS("pets-not-yours") = "{ $pet } is not yours.";
    NO_SUCH_FOLLOWER("pets-no-such-follower") = "You have no follower called \"{ $name }\". `pets` lists them.";
    NOT_A_FOLLOWER("pets-not-a-follower") = "{ $creature } works for nobody.";
}

/// How far an order carries, in tiles.
pub(super) const EARSHOT: u16 = 14;

pub(super) fn service(world: &World, creature: MobileId) -> Outcome<&FollowerService> {
    let creature = world.mobile(creature)?;
    creature.service.as_deref().ok_or_else(|| NOT_A_FOLLOWER.with("creature", creature.definite_name()).into())
}

pub(super) fn service_mut(world: &mut World, creature: MobileId) -> Outcome<&mut FollowerService> {
    service(world, creature)?;
    world.mobile_mut(creature)?.service.as_deref_mut().ok_or(Failure::Gone)
}

/// A creature in the world that is this player's.
pub(super) fn own(world: &World, player: MobileId, creature: MobileId) -> Outcome<&Mobile> {
    let creature = world.present(creature)?;
    NOT_YOURS.with("pet", creature.definite_name()).unless(creature.owner() == Some(player))?;
    Ok(creature)
}

/// The player's follower of that name: one in view, or else one that is ridden, stabled or far off. `horse 2` then
/// means the second oldest, and `foal` one that is not grown.
pub fn own_follower(world: &World, player: MobileId, name: &str) -> Outcome<MobileId> {
    let is_own = |world: &World, thing: EntityId| {
        thing.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|it| it.owner() == Some(player))
    };
    if let Ok(found @ EntityId::Mobile(id)) = naming::peek(world, player, name, SearchScope::Mobiles, is_own)
        && is_own(world, found)
    {
        return Ok(id);
    }
    let numbered = name.rsplit_once(' ').and_then(|(kind, number)| Some((kind, number.parse::<usize>().ok()?)));
    let (kind, number) = numbered.unwrap_or((name, 1));
    let is_meant = |it: &&Mobile| {
        let young = foals::time_to_grow(world, it).map_or("", |_| foals::young_noun(world, it));
        followers::answers_to(&format!("{} {young} {}", followers::all_names(world, it), it.id), kind)
    };
    let found = followers::owned(world, player).filter(is_meant).nth(number.saturating_sub(1));
    found.map(|it| it.id).ok_or_else(|| NO_SUCH_FOLLOWER.with("name", name).into())
}

/// Whether the creature listens to this player at all, as its owner or as its friend.
pub(super) fn listens_to(creature: &Mobile, player: MobileId) -> bool {
    creature.service.as_ref().is_some_and(|service| service.takes_orders() && service.trusts(player))
}

/// The creatures in earshot that listen to this player: their own first, and then the nearest.
pub(super) fn listeners(world: &World, player: MobileId) -> Vec<MobileId> {
    let Ok(here) = world.position_of(player) else { return Vec::new() };
    let mut near = world.mobiles_where(here, EARSHOT, |creature| listens_to(creature, player));
    near.retain(|&id| !contact::ignores(world, player, id));
    // Anyone can make the player a pet's friend, and that pet must not take an order that was meant for their own.
    near.sort_by_key(|&id| world.mobile(id).is_ok_and(|creature| creature.owner() != Some(player)));
    near
}

pub(super) fn in_earshot(world: &World, commander: MobileId, creature: MobileId) -> Outcome {
    alive(world, commander)?;
    TOO_FAR.unless(world.within(EARSHOT, commander, creature))
}
