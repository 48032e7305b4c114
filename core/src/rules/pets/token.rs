//! The token that stands for a follower in a secure trade. It exists only inside that trade.

use crate::{
    model::{Item, Layer, Mobile, MobileId, Prop},
    protocol::Outcome,
    rules::goods::trade,
    world::World,
};

pub(super) const TOKEN: &str = "follower_token";

pub(super) fn named_by(token: &Item, key: &str) -> Option<MobileId> {
    let id = token.details().props.get(key).filter(|_| token.template == TOKEN).and_then(Prop::as_u64)?;
    Some(MobileId(id.try_into().ok()?))
}

/// Ends the trade in which this follower is on offer, if there is one.
pub(super) fn call_off(world: &mut World, pet: MobileId) -> Outcome {
    world.mobile(pet)?.owner().map_or(Ok(()), |owner| call_off_trade(world, owner, pet))
}

pub(super) fn call_off_for(world: &mut World, gone: &Mobile) -> Outcome {
    gone.owner().map_or(Ok(()), |owner| call_off_trade(world, owner, gone.id))
}

fn call_off_trade(world: &mut World, owner: MobileId, pet: MobileId) -> Outcome {
    let offered = world.worn_on(owner, Layer::Trade).map(|side| world.contents_within(side)).unwrap_or_default();
    if offered.iter().any(|&item| world.item(item).is_ok_and(|token| named_by(token, "creature") == Some(pet))) {
        trade::cancel(world, owner);
    }
    Ok(())
}
