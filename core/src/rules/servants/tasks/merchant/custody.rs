//! Whose the goods in a merchant's container are. Each stack, and a barrel's liquid, bears the mark of whoever left or
//! bought it. The mark also keeps two players' stacks from joining.

use std::time::Duration;

use super::{
    counters::{self, PLAYERS_PROFIT, is_counter, is_on_counter},
    sale::{ForcedSale, SaleLine},
};
use crate::{
    content::items::BANK_BOX,
    model::{Gold, Grams, ItemId, ItemPlace, Layer, LedgerReason, MobileId},
    protocol::Outcome,
    rules::{
        allowances, creation,
        goods::{self, liquids, money},
        market::{self, state::Parcel},
        servants::{keeper_of, records::record, state::DepositedGoods, visit::ServantVisit},
    },
    world::World,
};

crate::messages! {
    NOT_YOURS("merchant-kept-for-another") = "{ $servant } is keeping that for { $owner }.";
    BANKED("merchant-goods-banked") = "A merchant has sent { $goods }, which you left behind, to your bank box.";
    SOLD("merchant-liquid-sold-off") =
        "A merchant has emptied the barrel that you left { $liquid } in, and paid { $price } gold into your bank.";
}

/// What becomes of goods that are to go home, if their owner's bank box has no room.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfBankFull {
    Keep,
    Overfill,
}

fn mark_of(world: &World, item: ItemId) -> Option<DepositedGoods> {
    world.item(item).ok()?.details().left_by
}

fn unmark(world: &mut World, item: ItemId) -> Outcome {
    if mark_of(world, item).is_some() {
        world.item_mut(item)?.details_mut().left_by = None;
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

pub(super) fn goods_of_others(world: &World, player: MobileId, container: ItemId) -> Vec<ItemId> {
    held(world, container).into_iter().filter(|&id| mark_of(world, id).is_some_and(|it| it.owner != player)).collect()
}

/// `None` for what bears no mark.
pub(super) fn access(world: &World, visit: ServantVisit, item: ItemId) -> Option<Outcome> {
    let DepositedGoods { owner, .. } =
        [item].into_iter().chain(world.containers_of(item)).find_map(|id| mark_of(world, id))?;
    let refusal =
        NOT_YOURS.with("servant", world.definite_name(visit.servant)).with("owner", world.definite_name(owner));
    Some(refusal.unless(owner == visit.player || visit.is_staff(world)))
}

/// A player has put this item somewhere, or poured into it.
pub fn left(world: &mut World, player: MobileId, item: ItemId) -> Outcome {
    if is_on_counter(world, item) || (is_counter(world, item) && liquids::content(world, item).is_some()) {
        let mark = DepositedGoods::new(player, world.now());
        world.item_mut(item)?.details_mut().left_by = Some(mark);
    }
    Ok(())
}

/// Goods lose their mark as they leave. Nobody carries off a container with what customers left in it.
pub fn moved(world: &mut World, item: ItemId) -> Outcome {
    if is_counter(world, item) {
        let keeper = keeper_of(world, item).unwrap_or_default();
        clear(world, keeper, item, Duration::ZERO, IfBankFull::Overfill)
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
    for id in held(world, container) {
        if mark_of(world, id).is_none() {
            left(world, employer, id)?;
        }
    }
    Ok(())
}

/// No merchant watches the container any longer, so what customers left goes home.
pub(super) fn end(world: &mut World, servant: MobileId, container: ItemId) -> Outcome {
    clear(world, servant, container, Duration::ZERO, IfBankFull::Overfill)?;
    for id in held(world, container) {
        unmark(world, id)?;
    }
    unmark(world, container)
}

/// Makes room by sending home what customers left this long ago.
pub(super) fn clear(
    world: &mut World,
    servant: MobileId,
    container: ItemId,
    patience: Duration,
    if_full: IfBankFull,
) -> Outcome {
    let employer = record(world, servant).ok().and_then(|it| it.employer);
    for id in held(world, container) {
        let is_due = |mark: &DepositedGoods| Some(mark.owner) != employer && mark.since + patience <= world.now();
        match mark_of(world, id).filter(is_due) {
            Some(DepositedGoods { owner, .. }) if world.player(owner).is_err() => unmark(world, id)?,
            Some(DepositedGoods { owner, .. }) if id == container => sell_off(world, owner, container)?,
            Some(DepositedGoods { owner, .. }) => send_home(world, owner, id, if_full)?,
            None => {}
        }
    }
    Ok(())
}

fn send_home(world: &mut World, owner: MobileId, item: ItemId, if_full: IfBankFull) -> Outcome {
    let (name, bank) =
        (world.item_name(world.item(item)?), creation::own_container(world, owner, Layer::Bank, BANK_BOX)?);
    let bank = ItemPlace::Inside(bank, None);
    let moved = goods::transfer(world, item, None, bank);
    if world.allow_refusal(moved).is_none() {
        if if_full == IfBankFull::Keep {
            return Ok(());
        }
        world.move_item(item, bank)?;
    }
    world.tell_or_keep(owner, BANKED.with("goods", name));
    Ok(())
}

/// A liquid has no way home, so it is sold for what it will fetch.
fn sell_off(world: &mut World, owner: MobileId, barrel: ItemId) -> Outcome {
    let (parcel, name) = (counters::parcel(world, barrel)?, counters::name(world, barrel)?);
    liquids::draw(world, barrel, parcel.weight())?;
    let sale = sell_to_market(world, owner, barrel, parcel);
    let price = world.allow_refusal(sale).unwrap_or_default();
    world.tell_or_keep(owner, SOLD.with("liquid", name).with("price", price));
    unmark(world, barrel)
}

fn sell_to_market(world: &mut World, seller: MobileId, barrel: ItemId, parcel: Parcel) -> Outcome<Gold> {
    let price = market::bid(world, &parcel, Grams(0), PLAYERS_PROFIT)?;
    market::check_share(world, seller, &parcel, Grams(0))?;
    let account = allowances::claimant_of(world, seller)?.clone();
    money::credit(world, seller, price, LedgerReason::MARKET)?;
    let line = SaleLine { lot: market::new_lot(world, Some(account), parcel), price, item: barrel, counter: barrel };
    ForcedSale { seller_name: world.mobile(seller)?.name.clone(), lines: vec![line] }.put_in_market(world)?;
    Ok(price)
}
