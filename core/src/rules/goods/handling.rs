//! What a player's hands can do: lift, drop, stow and wear.

use super::transfer;
use crate::{
    model::{ItemId, ItemPlace, MobileId, Position},
    protocol::{Destination, Event, Message, Outcome},
    rules::{
        creation,
        refusals::{ARMS_LENGTH, OUT_OF_SIGHT, TOO_FAR, in_reach},
        subject::Need,
    },
    world::{Fact, Root, World},
};

const NOT_YOURS: Message = Message::new("That does not belong to you.");
const FIXED: Message = Message::new("You cannot pick that up.");
const NO_GROUND: Message = Message::new("There is no room to put it there.");
const NOT_WEARABLE: Message = Message::new("You cannot wear that.");

pub(super) fn access(world: &World, player: MobileId, item: ItemId, need: Need) -> Outcome {
    FIXED.when(need == Need::Take && !world.is_movable(world.item(item)?))?;
    match world.root(item)? {
        Root::Ground(..) => in_reach(world, player, item, ARMS_LENGTH),
        Root::Worn(..) => NOT_YOURS.unless(world.carries(player, item)),
    }
}

pub(super) fn lift(world: &mut World, player: MobileId, item: ItemId, amount: u32) -> Outcome {
    world.split_item(item, amount.clamp(1, world.item(item)?.amount))?;
    world.send(player, Event::Lifted(item));
    Ok(())
}

pub(super) fn move_to(
    world: &mut World,
    player: MobileId,
    item: ItemId,
    amount: Option<u32>,
    to: Destination,
) -> Outcome {
    let from = world.item(item)?.place;
    let place = match to {
        Destination::Ground(at) => {
            let here = world.position_of(player)?;
            let at = world.terrain().stand_at(Position { facet: here.facet, ..at }).ok_or(NO_GROUND)?;
            TOO_FAR.unless(here.is_within(ARMS_LENGTH, at))?;
            OUT_OF_SIGHT.unless(world.terrain().sees(here, at))?;
            ItemPlace::Ground(at)
        }
        Destination::Item(container, spot) => ItemPlace::Inside(container, spot),
        Destination::Mobile(_) => ItemPlace::Inside(creation::backpack(world, player)?, None),
        Destination::Wear(_) => {
            ItemPlace::Worn(player, world.item_template(world.item(item)?).layer.ok_or(NOT_WEARABLE)?)
        }
    };
    let item = transfer(world, item, amount, place)?;
    world.report(Fact::Took { player, item, from });
    Ok(())
}
