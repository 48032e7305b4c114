//! Keeps a merchant's containers usable by all: no customer takes more than half of one, nor sits long in a full one.
//! While others' goods take one up, the merchant deals straight from and into the customer's pack.

use std::time::Duration;

use super::{
    counters::is_counter,
    custody::{self, IfBankFull},
};
use crate::{
    model::{Grams, ItemId, Layer, MobileId},
    protocol::Outcome,
    rules::{
        allowances,
        goods::liquids,
        servants::{records::record, stations::keeper_of},
    },
    world::{StoredTimer, World},
};

crate::messages! {
    HALF_AT_MOST("merchant-half-at-most") =
        "{ $servant } keeps half of { $container } free for other customers. Sell or take back what you have left there.";
    CROWDED("merchant-crowded") = "Others' goods fill { $container }. Talk to { $servant } to sell straight from your pack.";
    BANK_OVERFULL("merchant-bank-overfull") = "{ $servant } keeps nothing for you while your bank box is overfull.";
}

/// How long customers' goods may lie in a crowded container.
const PATIENCE: Duration = Duration::from_mins(30);

pub const MAKE_ROOM: StoredTimer = StoredTimer::on_item("merchant.make_room", make_room);

/// The merchant's container that this item is, or is in.
fn counter_around(world: &World, item: ItemId) -> Option<ItemId> {
    [item].into_iter().chain(world.containers_of(item)).find(|&id| is_counter(world, id))
}

/// The stacks and the weight of these, with all that they hold.
fn bulk(world: &World, items: &[ItemId]) -> (usize, Grams) {
    let stacks = items.iter().map(|&id| 1 + world.contents_within(id).len()).sum();
    (stacks, items.iter().map(|&id| world.weight(id)).sum())
}

fn is_over_half(world: &World, counter: ItemId, (stacks, weight): (usize, Grams)) -> bool {
    let limits = world.item(counter).ok().and_then(|counter| world.item_template(counter).container);
    limits.is_some_and(|limits| stacks * 2 > limits.max_items || weight.times(2) > limits.max_weight)
}

/// Whether a player may put so many of an item into or onto another.
pub fn may_leave(world: &World, player: MobileId, item: ItemId, amount: Option<u32>, target: ItemId) -> Outcome {
    let Some(counter) = counter_around(world, target) else { return Ok(()) };
    let servant = keeper_of(world, counter).unwrap_or_default();
    let is_exempt = record(world, servant)?.employer == Some(player) || world.authority(player).is_staff();
    if is_exempt || counter_around(world, item) == Some(counter) || !world.is_in_view(player, item.into()) {
        return Ok(());
    }
    // What is sent home goes in however full the box is, so this keeps it from growing without end.
    let is_overfull = world.worn_on(player, Layer::Bank).is_some_and(|bank| is_past_its_limit(world, bank));
    BANK_OVERFULL.with("servant", world.definite_name(servant)).when(is_overfull)?;

    let household = allowances::household(world, player).into_iter();
    let left: Vec<_> = household.flat_map(|own| custody::goods_of(world, own, counter)).collect();
    let ((stacks, weight), (more_stacks, whole_weight)) = (bulk(world, &left), bulk(world, &[item]));
    let whole = u64::from(world.item(item)?.amount.max(1));
    let more_weight = Grams(whole_weight.0 / whole * amount.map_or(whole, u64::from).min(whole));
    let refusal = HALF_AT_MOST.with("servant", world.definite_name(servant));
    let is_greedy = is_over_half(world, counter, (stacks + more_stacks, weight + more_weight));
    refusal.with("container", world.definite_name(counter)).when(is_greedy)?;

    let (stacks, weight) = bulk(world, &world.item(counter)?.contents);
    if is_open(world, player, counter, (stacks + more_stacks, weight + more_weight)) {
        return Ok(());
    }
    check_not_taken_up(world, player, counter)?;
    allowances::check_not_new(world, player)
}

/// Whether other customers have the barrel, or over half of the container.
pub(super) fn is_taken_up(world: &World, player: MobileId, counter: ItemId) -> bool {
    let others = custody::goods_of_others(world, player, counter);
    others.contains(&counter) || is_over_half(world, counter, bulk(world, &others))
}

pub(super) fn check_not_taken_up(world: &World, player: MobileId, counter: ItemId) -> Outcome {
    let servant = world.definite_name(keeper_of(world, counter).unwrap_or_default());
    let refusal = CROWDED.with("container", world.definite_name(counter)).with("servant", servant);
    refusal.when(is_taken_up(world, player, counter))
}

/// Whether this player may fill the container so far.
fn is_open(world: &World, player: MobileId, counter: ItemId, (stacks, weight): (usize, Grams)) -> bool {
    let limits = world.item(counter).ok().and_then(|counter| world.item_template(counter).container);
    limits.is_none_or(|limits| {
        stacks as u64 <= allowances::open_part(world, player, limits.max_items as u64)
            && weight.0 <= allowances::open_part(world, player, limits.max_weight.0)
    })
}

fn is_past_its_limit(world: &World, container: ItemId) -> bool {
    let limits = world.item(container).ok().and_then(|it| world.item_template(it).container);
    limits.is_some_and(|limits| world.contents_within(container).len() > limits.max_items)
}

/// A barrel holds one customer's liquid at a time.
fn is_crowded(world: &World, counter: ItemId) -> bool {
    let contents = world.item(counter).map(|it| it.contents.clone()).unwrap_or_default();
    liquids::content(world, counter).is_some() || is_over_half(world, counter, bulk(world, &contents))
}

/// Something has been put, poured or bought into this item, or is this item.
pub fn watch(world: &mut World, item: ItemId) {
    let Some(counter) = counter_around(world, item) else { return };
    if world.timer_deadline(counter, &MAKE_ROOM).is_none() && is_crowded(world, counter) {
        world.set_timer(counter, &MAKE_ROOM, world.now() + PATIENCE);
    }
}

fn make_room(world: &mut World, counter: ItemId) -> Outcome {
    let Some(servant) = keeper_of(world, counter).filter(|_| is_counter(world, counter)) else { return Ok(()) };
    if is_crowded(world, counter) {
        custody::clear(world, servant, counter, PATIENCE, IfBankFull::Overfill)?;
        watch(world, counter);
    }
    Ok(())
}
