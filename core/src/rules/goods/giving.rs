//! Typed `give`, with the receiver named last or first.

use super::{
    carrying::{keeping_it, within_reach},
    money,
    portions::{Portions, move_all, parts, portions},
    stacks::joins,
    transfer::{carried, transfer_onto},
};
use crate::{
    content::items::GOLD,
    model::{EntityId, ItemPlace, Layer, MobileId, words},
    protocol::{Destination, Outcome},
    rules::{
        naming::{self, SearchScope},
        refusals::{ARMS_LENGTH, in_reach},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NOT_TO_YOURSELF("goods-not-to-yourself") = "You have it already.";
    ANOTHERS_TITLE("goods-anothers-follower-title") = "Not your follower";
    ANOTHERS("goods-anothers-follower") = "This { $name } is a follower of { $owner }. Hand it over anyway?";
    NO_COINS("goods-no-coins") = "Name a sum of 1 gold or more.";
    NOT_A_RECEIVER("goods-not-a-receiver") = "{ $receiver } can take nothing. Name a person or a creature.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::HANDLE.verb(
    &["give"],
    "give [N] X to Y",
    "Hands something over. With a player, this opens a trade.",
    give,
)];

/// The words for the goods and for the receiver, from `X to Y` or `Y X`.
fn sides<'a>(world: &World, player: MobileId, words: VerbInput<'a>) -> Outcome<(VerbInput<'a>, VerbInput<'a>)> {
    words.around(&["to"]).or_else(|usage| {
        let (receiver, goods) = words.without(&["the"]).first()?;
        let is_someone = receiver.number::<u64>().is_err()
            && naming::peek(world, player, receiver.text, SearchScope::Mobiles, |_, _| true).is_ok();
        if is_someone && !goods.is_empty() { Ok((goods, receiver)) } else { Err(usage) }
    })
}

fn give(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (goods, receiver) = sides(world, player, words)?;
    let things =
        keeping_it(world, player, |world| portions(world, player, goods, SearchScope::Carried, &world.packed(player)))?;
    // A player called Fighter must not catch a fighter's pay by standing nearer.
    let means_townsfolk = naming::peek(world, player, receiver.text, SearchScope::Mobiles, |_, _| true)
        .is_ok_and(|meant| naming::is_townsperson(world, meant));
    let is_near = |world: &World, other: EntityId| {
        let is_passed_over = means_townsfolk && other.mobile().is_some_and(|id| world.player(id).is_ok());
        other != player.into() && !is_passed_over && in_reach(world, player, other, ARMS_LENGTH).is_ok()
    };
    naming::find_surely(world, player, receiver.text, SearchScope::Mobiles, is_near, move |world, receiver| {
        let receiver =
            receiver.mobile().ok_or_else(|| NOT_A_RECEIVER.with("receiver", world.definite_name(receiver)))?;
        let things = things.clone();
        ask_if_anothers(world, player, receiver, move |world| hold_out(world, player, things, receiver))
    })
}

/// An animal may be named as a player, a banker or a bag is, and its owner can let anyone load it.
pub(super) fn ask_if_anothers(
    world: &mut World,
    player: MobileId,
    receiver: MobileId,
    hand_over: impl FnOnce(&mut World) -> Outcome + 'static,
) -> Outcome {
    let creature = world.mobile(receiver)?;
    let Some(service) = creature.service.as_ref().filter(|it| it.owner() != player) else { return hand_over(world) };
    let would_carry_it = service.trusts(player) && world.worn_on(receiver, Layer::Backpack).is_some();
    if !would_carry_it && world.character_named(&creature.name).is_none() {
        return hand_over(world);
    }
    let question = ANOTHERS
        .with("name", words::without_article(&creature.name))
        .with("owner", world.definite_name(service.owner()));
    world.confirm(player, ANOTHERS_TITLE, question, hand_over)
}

/// As `give N gold to X`.
pub fn give_coins(world: &mut World, player: MobileId, sum: u32, receiver: MobileId) -> Outcome {
    NO_COINS.when(sum == 0)?;
    let stacks = carried(world, player, GOLD).iter().map(|stack| stack.id).collect();
    let coins =
        parts(world, stacks, sum).map_err(|_| money::TOO_FEW_COINS.with("carried", money::purse(world, player)))?;
    hold_out(world, player, coins, receiver)
}

fn hold_out(world: &mut World, player: MobileId, mut things: Portions, receiver: MobileId) -> Outcome {
    NOT_TO_YOURSELF.when(receiver == player)?;
    within_reach(world, player, world.position_of(receiver)?)?;
    join(world, player, &mut things);
    move_all(world, player, things, Destination::Mobile(receiver))
}

/// Joins what it can to the first stack, since a receiver judges each stack alone.
fn join(world: &mut World, player: MobileId, things: &mut Portions) {
    let Some(&(first, _)) = things.first().filter(|&&(first, _)| world.carries(player, first)) else { return };
    let Ok(ItemPlace::Inside(container, _)) = world.item(first).map(|stack| stack.place) else { return };
    let before = things.len();
    for (id, amount) in std::mem::take(things) {
        let fits = world.carries(player, id) && world.item(id).is_ok_and(|stack| joins(world, stack, first));
        if !fits || transfer_onto(world, id, amount, ItemPlace::Inside(container, None), Some(first)).is_err() {
            things.push((id, amount));
        }
    }
    if things.len() < before {
        things[0].1 = None;
    }
}
