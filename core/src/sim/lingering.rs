//! A character whose player leaves during a fight stays in the world for a while, with no connection.

use std::time::Duration;

use crate::{
    model::{MobileId, words},
    protocol::{Event, Message, Outcome},
    rules::goods::trade,
    world::{GameEvent, World},
};

crate::messages! {
    STAYS("session-lingers") = "You have just fought, so your character stays in the world for { $span } more.";
}

pub(super) fn begin(world: &mut World, player: MobileId, span: Duration, reason: Option<Message>) -> Outcome {
    trade::cancel(world, player);
    world.tell(player, STAYS.with("span", words::span(span)));
    if let Some(reason) = reason {
        world.send(player, Event::Dismissed(reason.into()));
    }
    let until = world.now() + span;
    world.disconnect(player, until)?;
    world.after(span, move |world| {
        // The player may have come back meanwhile.
        if world.online_state(player)?.lingers_until == Some(until) {
            world.report(GameEvent::Leaving(player));
            world.then(move |world| {
                let left = world.take_offline(player);
                world.expect_success("the end of a character's lingering", left);
            });
        }
        Ok(())
    });
    Ok(())
}
