//! What a player's hands can do: lift, drop, stow and wear.

use super::{
    bank, padlocks,
    room::{room_on_ground, room_to_split},
    taking::ask_scripts_to_take,
    trade,
    transfer::transfer_onto,
};
use crate::{
    model::{ContainerSpot, Item, ItemId, ItemPlace, Layer, MobileId, Position, ScriptEvent},
    protocol::{Destination, Event, Outcome},
    rules::{
        contact, creation,
        module::ItemAccess,
        refusals::{ARMS_LENGTH, OUT_OF_SIGHT, TOO_FAR, in_reach},
    },
    world::{GameEvent, RootPlace, World},
};

crate::messages! {
    NOT_YOURS("goods-not-yours") = "That does not belong to you.";
    FIXED("goods-fixed") = "You cannot pick that up.";
    NO_GROUND("goods-no-ground") = "There is no room to put it there.";
    NOT_WEARABLE("goods-not-wearable") = "You cannot wear that.";
    IN_THE_WAY("goods-in-the-way") = "You must first remove { $name }.";
    ONLY_FOOD("goods-only-food") = "{ $container } is for food.";
    ONLY_BARRELS("goods-only-barrels") = "{ $container } is for small wine barrels.";
    PICKED_UP("goods-picked-up") = "You pick up { $name }.";
    TOOK("goods-took") = "You take { $name } from { $container }.";
    DROPPED("goods-dropped") = "You drop { $name }.";
    PUT("goods-put") = "You put { $name } in { $container }.";
    WORE("goods-wore") = "You put on { $name }.";
    WIELDED("goods-wielded") = "You take { $name } in hand.";
    REMOVED("goods-removed") = "You put away { $name }.";
    SEEN_PICKING_UP("goods-seen-picking-up") = "{ $player } picks up { $name }.";
    SEEN_DROPPING("goods-seen-dropping") = "{ $player } drops { $name }.";
}

/// How far, in tiles, others notice a thing picked up or dropped.
const NOTICED_WITHIN: u16 = 8;

pub(super) fn access(world: &World, player: MobileId, item: ItemId, need: ItemAccess) -> Outcome {
    FIXED.when(need == ItemAccess::Take && !world.is_movable(world.item(item)?))?;
    match world.root(item)? {
        RootPlace::Ground(..) => in_reach(world, player, item, ARMS_LENGTH)?,
        RootPlace::Worn(bearer, Layer::Trade) => return trade::access(world, player, bearer, item, need),
        RootPlace::Worn(bearer, _) if bearer != player => return Err(NOT_YOURS.into()),
        RootPlace::Worn(_, Layer::Bank) => bank::teller(world, player).map(drop)?,
        RootPlace::Worn(..) => {}
    }
    padlocks::access(world, player, item, need)
}

pub(super) fn lift(world: &mut World, player: MobileId, item: ItemId, amount: u32) -> Outcome {
    ask_scripts_to_take(world, player, item)?;
    let amount = amount.max(1);
    if amount < world.item(item)?.amount {
        room_to_split(world, item)?;
        // What is left behind gets a new id, and must not move with it.
        if let ItemPlace::Inside(container, None) = world.item(item)?.place {
            world.item_mut(item)?.place = ItemPlace::Inside(container, Some(ContainerSpot::scattered(item)));
        }
        world.split_item(item, amount)?;
    }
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
    let moving = world.item(item)?;
    let (from, name) = (moving.place, world.name_of_part(moving, amount.unwrap_or(moving.amount)));
    let (place, onto) = match to {
        Destination::Ground(at) => (ground(world, player, at)?, None),
        Destination::Item(target, spot) => in_or_onto(world, moving, world.item(target)?, spot)?,
        Destination::Mobile(_) => (ItemPlace::Inside(creation::backpack(world, player)?, None), None),
        Destination::Wear(_) => {
            let layer = dress_layer(world, moving).ok_or(NOT_WEARABLE)?;
            if let Some(&worn) = in_the_way(world, player, moving).first() {
                return Err(IN_THE_WAY.with("name", world.definite_name(worn)).into());
            }
            (ItemPlace::Worn(player, layer), None)
        }
    };
    if let ItemPlace::Ground(at) = place {
        room_on_ground(world, player, world.item(item)?, at)?;
    }
    ask_scripts_to_take(world, player, item)?;
    match place {
        ItemPlace::Ground(_) => world.ask_scripts(ScriptEvent::BeforeDrop, (player, item))?,
        ItemPlace::Worn(..) => world.ask_scripts(ScriptEvent::BeforeEquip, (player, item))?,
        ItemPlace::Inside(..) => {}
    }
    if bank::is_deposit(world, item, place) {
        bank::deposit_stack(world, player, item, amount)?;
    } else {
        let stack = transfer_onto(world, item, amount, place, onto)?;
        world.set_it(player, stack);
        world.report(GameEvent::Took { player, item: stack, from });
        narrate(world, player, name, from, place);
    }
    Ok(())
}

fn ground(world: &World, player: MobileId, at: Position) -> Outcome<ItemPlace> {
    let here = world.position_of(player)?;
    let at = Position { facet: here.facet, ..at };
    TOO_FAR.unless(here.is_within(ARMS_LENGTH, at))?;
    let at = world.terrain().resting_place(at).ok_or(NO_GROUND)?;
    OUT_OF_SIGHT.unless(world.terrain().sees(here, at))?;
    Ok(ItemPlace::Ground(at))
}

/// Where a thing dropped on another goes, and the stack that it joins there. What cannot hold it gets a neighbour.
fn in_or_onto(
    world: &World,
    item: &Item,
    target: &Item,
    spot: Option<ContainerSpot>,
) -> Outcome<(ItemPlace, Option<ItemId>)> {
    let (place, onto) = match target.place {
        _ if world.item_template(target).container.is_some() => (ItemPlace::Inside(target.id, spot), None),
        ItemPlace::Worn(..) => (ItemPlace::Inside(target.id, None), None),
        ItemPlace::Inside(container, _) => (ItemPlace::Inside(container, None), Some(target.id)),
        ground => (ground, Some(target.id)),
    };
    if let ItemPlace::Inside(container, _) = place {
        let is_food = super::meal(world, item).is_some() || world.item_template(item).is("raw");
        let keeps_food = world.is_a(container, "dish") || world.is_a(container, "larder");
        ONLY_FOOD.with("container", world.definite_name(container)).when(keeps_food && !is_food)?;
        let is_misplaced = world.is_a(container, "barrel_rack") && !world.is_a(item.id, "wine_barrel");
        ONLY_BARRELS.with("container", world.definite_name(container)).when(is_misplaced)?;
    }
    Ok((place, onto))
}

pub(super) fn dress_layer(world: &World, item: &Item) -> Option<Layer> {
    world.item_template(item).layer.filter(|layer| layer.is_dress())
}

/// What a mobile must take off to wear this: what is on its layer, and what leaves no hand for it.
pub fn in_the_way(world: &World, wearer: MobileId, item: &Item) -> Vec<ItemId> {
    let layer = |item: &Item| dress_layer(world, item);
    let fills_both_hands =
        |item: &Item| layer(item) == Some(Layer::TwoHanded) && world.item_template(item).weapon.is_some();
    let crowds = |one: &Item, other: &Item| fills_both_hands(one) && layer(other) == Some(Layer::OneHanded);
    let worn = world.mobile(wearer).into_iter().flat_map(|wearer| &wearer.worn).filter_map(|&id| world.item(id).ok());
    let clashes = |other: &&Item| {
        layer(item).is_some_and(|layer| other.place == ItemPlace::Worn(wearer, layer))
            || crowds(item, other)
            || crowds(other, item)
    };
    worn.filter(|other| other.id != item.id).filter(clashes).map(|other| other.id).collect()
}

fn narrate(world: &mut World, player: MobileId, name: String, from: ItemPlace, to: ItemPlace) {
    let pack = world.worn_on(player, Layer::Backpack);
    let (line, seen) = match (from, to) {
        (_, ItemPlace::Inside(into, _)) if trade::is_in_trade(world, into) => return,
        (_, ItemPlace::Ground(_)) => (DROPPED.with("name", &name), Some(SEEN_DROPPING)),
        (_, ItemPlace::Worn(_, Layer::OneHanded | Layer::TwoHanded)) => (WIELDED.with("name", &name), None),
        (_, ItemPlace::Worn(..)) => (WORE.with("name", &name), None),
        (ItemPlace::Ground(_), ItemPlace::Inside(into, _)) if Some(into) == pack => {
            (PICKED_UP.with("name", &name), Some(SEEN_PICKING_UP))
        }
        (ItemPlace::Worn(..), ItemPlace::Inside(into, _)) if Some(into) == pack => (REMOVED.with("name", &name), None),
        (ItemPlace::Inside(out_of, _), ItemPlace::Inside(into, _)) if Some(into) == pack && out_of != into => {
            (TOOK.with("name", &name).with("container", world.definite_name(out_of)), None)
        }
        (_, ItemPlace::Inside(into, _)) => (PUT.with("name", &name).with("container", world.definite_name(into)), None),
    };
    world.caption(player, line);
    if let Some(seen) = seen.filter(|_| world.mobile(player).is_ok_and(|me| !me.conditions.hidden)) {
        let deed = seen.with("player", world.definite_name(player)).with("name", name);
        contact::tell_bystanders(world, player, NOTICED_WITHIN, deed);
    }
}
