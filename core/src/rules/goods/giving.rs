//! Typed `give`, with the receiver named last or first.

use super::{
    carrying::{keeping_it, move_all, portions, within_reach},
    verb,
};
use crate::{
    model::MobileId,
    protocol::{Destination, Message, Outcome},
    rules::{
        naming::{self, Among},
        refusals::{ARMS_LENGTH, in_reach},
        verb::{Verb, Words},
    },
    world::World,
};

const NOT_TO_YOURSELF: Message = Message::new("You have it already.");
const NOT_A_RECEIVER: Message = Message::new("{} can take nothing. Name a person or a creature.");

pub(super) static VERBS: &[Verb] =
    &[verb(&["give"], "give [N] X to Y", "Hands something over. With a player, this opens a trade.", give)];

/// The words for the goods and for the receiver, from `X to Y` or `Y X`.
fn sides<'a>(world: &World, player: MobileId, words: Words<'a>) -> Outcome<(Words<'a>, Words<'a>)> {
    words.around(&["to"]).or_else(|usage| {
        let (receiver, goods) = words.without(&["the"]).first()?;
        let is_someone = receiver.number::<u64>().is_err()
            && naming::peek(world, player, receiver.text, Among::Mobiles, |_, _| true).is_ok();
        usage.unless(is_someone && !goods.is_empty()).map(|()| (goods, receiver))
    })
}

fn give(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let (goods, receiver) = sides(world, player, words)?;
    let things =
        keeping_it(world, player, |world| portions(world, player, goods, Among::Carried, &world.packed(player)))?;
    let is_near = |world: &World, other| other != player.into() && in_reach(world, player, other, ARMS_LENGTH).is_ok();
    naming::find_surely(world, player, receiver.text, Among::Mobiles, is_near, move |world, receiver| {
        let receiver = receiver.mobile().ok_or_else(|| NOT_A_RECEIVER.with(world.the(receiver)))?;
        NOT_TO_YOURSELF.when(receiver == player)?;
        within_reach(world, player, world.position_of(receiver)?)?;
        move_all(world, player, things.clone(), Destination::Mobile(receiver))
    })
}
