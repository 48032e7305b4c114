//! Whose the goods in a merchant's container are. Each stack, and a barrel's liquid, bears the mark of whoever left or
//! bought it. The mark also keeps two players' stacks from joining.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::counters::{self, PLAYERS_PROFIT, WHY, is_counter, is_on_counter};
use crate::{
    content::items::BANK_BOX,
    model::{Grams, Item, ItemId, ItemPlace, Layer, MobileId, Time},
    protocol::Outcome,
    rules::{
        creation,
        goods::{self, liquids, money},
        market,
        servants::{records::record, state::LEFT_BY, visit::Visit},
    },
    world::World,
};

crate::messages! {
    NOT_YOURS("merchant-not-yours") = "{ $servant } is keeping that for { $owner }.";
    BANKED("merchant-banked") = "A merchant has sent { $name }, which you left behind, to your bank box.";
    SOLD("merchant-custody-sold") =
        "A merchant has emptied the barrel that you left { $name } in, and paid { $price } gold into your bank.";
}

#[derive(Serialize, Deserialize)]
struct Mark {
    owner: MobileId,
    since: Time,
}

fn mark_of(world: &World, item: ItemId) -> Option<Mark> {
    Mark::deserialize(world.item(item).ok()?.details().props.get(LEFT_BY)?).ok()
}

fn mark(item: &mut Item, owner: MobileId, since: Time) {
    item.details_mut().props.insert(LEFT_BY.into(), serde_json::json!(Mark { owner, since }));
}

fn unmark(world: &mut World, item: ItemId) -> Outcome {
    if mark_of(world, item).is_some() {
        world.item_mut(item)?.details_mut().props.remove(LEFT_BY);
    }
    Ok(())
}

/// The stacks in a container, or the barrel itself if it holds a liquid.
fn held(world: &World, container: ItemId) -> Vec<ItemId> {
    let stacks = world.item(container).into_iter().flat_map(|item| item.contents.iter().copied());
    stacks.chain(liquids::content(world, container).map(|_| container)).collect()
}

pub(super) fn goods_of(world: &World, player: MobileId, container: ItemId) -> Vec<ItemId> {
    held(world, container).into_iter().filter(|&id| mark_of(world, id).is_some_and(|it| it.owner == player)).collect()
}

/// `None` for what bears no mark.
pub(super) fn access(world: &World, visit: Visit, item: ItemId) -> Option<Outcome> {
    let Mark { owner, .. } = [item].into_iter().chain(world.containers_of(item)).find_map(|id| mark_of(world, id))?;
    let refusal =
        NOT_YOURS.with("servant", world.definite_name(visit.servant)).with("owner", world.definite_name(owner));
    Some(refusal.unless(owner == visit.player || visit.is_staff(world)))
}

/// A player has put this item somewhere, or poured into it.
pub fn left(world: &mut World, player: MobileId, item: ItemId) -> Outcome {
    if is_on_counter(world, item) || (is_counter(world, item) && liquids::content(world, item).is_some()) {
        let now = world.now();
        mark(world.item_mut(item)?, player, now);
    }
    Ok(())
}

/// Goods lose their mark as they leave. Nobody carries off a container with what customers left in it.
pub fn moved(world: &mut World, item: ItemId) -> Outcome {
    if is_counter(world, item) {
        let keeper = world.tables.servants.stations.get(&item).copied().unwrap_or_default();
        clear(world, keeper, item, Duration::ZERO)
    } else if mark_of(world, item).is_some() && !is_on_counter(world, item) {
        unmark(world, item)?;
        goods::restack(world, item)
    } else {
        Ok(())
    }
}

/// What the container held beforehand is the employer's.
pub(super) fn begin(world: &mut World, servant: MobileId, container: ItemId) -> Outcome {
    let Some(employer) = record(world, servant)?.employer else { return Ok(()) };
    let unmarked: Vec<_> = held(world, container).into_iter().filter(|&id| mark_of(world, id).is_none()).collect();
    unmarked.into_iter().try_for_each(|id| left(world, employer, id))
}

/// No merchant watches the container any longer, so what customers left goes home.
pub(super) fn end(world: &mut World, servant: MobileId, container: ItemId) -> Outcome {
    clear(world, servant, container, Duration::ZERO)?;
    held(world, container).into_iter().chain([container]).try_for_each(|id| unmark(world, id))
}

/// Makes room by sending home what customers left this long ago.
pub(super) fn clear(world: &mut World, servant: MobileId, container: ItemId, patience: Duration) -> Outcome {
    let employer = record(world, servant).ok().and_then(|it| it.employer);
    for id in held(world, container) {
        let is_due = |mark: &Mark| Some(mark.owner) != employer && mark.since + patience <= world.now();
        match mark_of(world, id).filter(is_due) {
            Some(Mark { owner, .. }) if world.player(owner).is_err() => unmark(world, id)?,
            Some(Mark { owner, .. }) if id == container => sell_off(world, owner, container)?,
            Some(Mark { owner, .. }) => send_home(world, owner, id, patience.is_zero())?,
            None => {}
        }
    }
    Ok(())
}

/// What a full bank box cannot take stays where it is, unless nobody would guard it there any longer.
fn send_home(world: &mut World, owner: MobileId, item: ItemId, must_go: bool) -> Outcome {
    let (name, bank) =
        (world.item_name(world.item(item)?), creation::own_container(world, owner, Layer::Bank, BANK_BOX)?);
    let bank = ItemPlace::Inside(bank, None);
    if goods::transfer(world, item, None, bank).is_ok() || (must_go && world.move_item(item, bank).is_ok()) {
        world.tell_or_keep(owner, BANKED.with("name", name));
    }
    Ok(())
}

/// A liquid has no way home, so it is sold for what it will fetch.
fn sell_off(world: &mut World, owner: MobileId, barrel: ItemId) -> Outcome {
    let (parcel, name) = (counters::parcel(world, barrel)?, counters::name(world, barrel)?);
    let price = market::bid(world, &parcel, Grams(0), PLAYERS_PROFIT).ok();
    money::credit(world, owner, price.unwrap_or_default(), WHY)?;
    liquids::draw(world, barrel, parcel.weight())?;
    if price.is_some() {
        market::put(world, parcel);
    }
    world.tell_or_keep(owner, SOLD.with("name", name).with("price", price.unwrap_or_default()));
    unmark(world, barrel)
}
