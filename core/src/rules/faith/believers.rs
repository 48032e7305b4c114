//! What a player believes in, and how long a rite must wait.

use super::state::Believer;
use crate::{
    content::faith::Deity,
    model::{MobileId, Time, words},
    protocol::{Message, Outcome},
    world::World,
};

crate::messages! {
    NO_SUCH_DEITY("faith-no-such-deity") = "There is no deity \"{ $name }\".";
    pub(super) NO_DEITY("faith-no-deity") = "You follow no deity. The priest in any capital's temple can convert you.";
}

pub fn deity<'a>(world: &'a World, id: &str) -> Outcome<&'a Deity> {
    world.content.faith.deities.get(id).ok_or_else(|| NO_SUCH_DEITY.with("name", id).into())
}

pub(super) fn believer(world: &World, player: MobileId) -> Outcome<&Believer> {
    Ok(&world.player(player)?.believer)
}

pub(super) fn believer_mut(world: &mut World, player: MobileId) -> Outcome<&mut Believer> {
    Ok(&mut world.player_mut(player)?.believer)
}

/// Refuses until that time. The message is given what is left of the `wait`.
pub(super) fn not_before(world: &World, time: Time, refusal: Message) -> Outcome {
    refusal.with("wait", words::span(time.since(world.now()))).when(world.now() < time)
}
