//! Taking up a deity.

use super::believers::{believer, believer_mut, deity, not_before};
use crate::{
    model::{Key, MobileId, calendar::WEEK},
    protocol::Outcome,
    rules::refusals::alive,
    world::{GameEvent, World},
};

crate::messages! {
    ALREADY("faith-already-follower") = "You already follow { $deity }.";
    BOUND("faith-adept-cannot-convert") = "An adept cannot convert to another deity.";
    TOO_SOON("faith-conversion-too-soon") = "You have converted within the last week. You must wait { $wait }.";
    CONVERTED("faith-converted") = "You are now a follower of { $deity }.";
}

pub fn may_convert(world: &World, player: MobileId, to: &Key) -> Outcome {
    let me = believer(world, player)?;
    alive(world, player)?;
    ALREADY.with("deity", &deity(world, to)?.name).when(me.follows(to))?;
    BOUND.when(me.is_adept)?;
    not_before(world, me.next_conversion, TOO_SOON)
}

pub fn convert(world: &mut World, player: MobileId, to: &Key) -> Outcome {
    may_convert(world, player, to)?;
    set_deity(world, player, to)?;
    believer_mut(world, player)?.next_conversion = world.now() + WEEK;
    world.tell(player, CONVERTED.with("deity", &deity(world, to)?.name));
    world.report(GameEvent::Did { player, deed: "convert", to: to.clone() });
    Ok(())
}

/// With no checks. All that came of another faith is lost.
pub(super) fn set_deity(world: &mut World, player: MobileId, id: &Key) -> Outcome {
    let side = deity(world, id)?.side();
    let me = believer_mut(world, player)?;
    (me.deity, me.faith, me.favor, me.is_adept) = (Some(id.clone()), 1, 1, false);
    me.alignment = (me.alignment * side).max(1) * side;
    Ok(())
}
