//! Taking up a deity.

use super::believers::{believer, believer_mut, deity, not_before};
use crate::{
    model::{Key, MobileId, calendar::WEEK},
    protocol::{Message, Outcome},
    rules::refusals::alive,
    world::{GameEvent, World},
};

const ALREADY: Message = Message::new("You already follow {}.");
const BOUND: Message = Message::new("An adept cannot convert to another deity.");
const TOO_SOON: Message = Message::new("You have converted within the last week. You must wait {}.");
const CONVERTED: Message = Message::new("You are now a follower of {}.");

pub fn may_convert(world: &World, player: MobileId, to: &Key) -> Outcome {
    let me = believer(world, player)?;
    alive(world, player)?;
    ALREADY.with(&deity(world, to)?.name).when(me.follows(to))?;
    BOUND.when(me.is_adept)?;
    not_before(world, me.next_conversion, TOO_SOON)
}

pub fn convert(world: &mut World, player: MobileId, to: &Key) -> Outcome {
    may_convert(world, player, to)?;
    take_up(world, player, to)?;
    believer_mut(world, player)?.next_conversion = world.now() + WEEK;
    world.tell(player, CONVERTED.with(&deity(world, to)?.name));
    world.report(GameEvent::Did { player, deed: "convert", to: to.clone() });
    Ok(())
}

/// With no checks. All that came of another faith is lost.
pub(super) fn take_up(world: &mut World, player: MobileId, id: &Key) -> Outcome {
    let side = deity(world, id)?.side();
    let me = believer_mut(world, player)?;
    (me.deity, me.faith, me.favor, me.is_adept) = (Some(id.clone()), 1, 1, false);
    me.alignment = (me.alignment * side).max(1) * side;
    Ok(())
}
