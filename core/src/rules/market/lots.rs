//! The life of a lot: sold, locked, on offer, marked down, and gone.

use std::{collections::BTreeSet, time::Duration};

use super::{
    prices,
    state::{Lot, Parcel},
    wares::ware,
};
use crate::{
    model::{Gold, Key, Quality, calendar::DAY},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    SOLD_OUT("market-sold-out") = "Someone else has bought that meanwhile.";
}

const LOCK_TIME: Duration = Duration::from_millis(302_400_000);
/// What a lot's whole life takes off its quality.
const WEAR: f64 = 0.2;
const MAX_OFFERS: usize = 50;
/// One step of the clock clears away no more lots than this.
const MAX_CLEARED: usize = 200;
const DAYS_OF_HISTORY: usize = 56;

/// What a buyer is looking for.
pub struct LotFilter {
    pub ware: Key,
    pub material: Option<Key>,
    /// From each lot.
    pub most: u32,
    pub least_quality: Quality,
}

/// All or part of a lot, as it is now.
#[derive(Clone)]
pub struct LotOffer {
    pub lot: u64,
    pub parcel: Parcel,
    /// Before tax.
    pub price: Gold,
}

/// A ware's lots with their numbers, oldest first.
pub(super) fn of<'a>(world: &'a World, ware: &Key) -> impl Iterator<Item = (u64, &'a Lot)> + use<'a> {
    let lots = world.tables.market.lots.range((ware.clone(), 0)..=(ware.clone(), u64::MAX));
    lots.map(|((_, number), lot)| (*number, lot))
}

/// Adds a lot, which is locked at first.
pub fn put(world: &mut World, parcel: Parcel) {
    put_for(world, None, parcel);
}

/// As `put`, for a lot that counts in an account's share.
pub fn put_for(world: &mut World, seller: Option<Key>, parcel: Parcel) {
    let (sold_at, tables) = (world.now(), &mut world.tables.market);
    if let Some(account) = &seller {
        *tables.shares.get_or_default((parcel.ware.clone(), account.clone())) += parcel.weight();
    }
    let stock = tables.stocks.get_or_default(parcel.ware.clone());
    stock.weight += parcel.weight();
    stock.last_lot += 1;
    tables.lots.insert((parcel.ware.clone(), stock.last_lot), Lot { parcel, sold_at, seller });
}

/// Takes so much out of a lot.
pub fn take(world: &mut World, ware: &Key, number: u64, amount: u32) -> Outcome {
    let (tables, key) = (&mut world.tables.market, (ware.clone(), number));
    let Lot { parcel, seller, .. } = tables.lots.get_mut(&key).ok_or(SOLD_OUT)?;
    parcel.amount = parcel.amount.checked_sub(amount).ok_or(SOLD_OUT)?;
    let stock = tables.stocks.get_or_default(ware.clone());
    stock.weight.0 = stock.weight.0.saturating_sub(parcel.each.times(amount).0);
    if let Some(account) = seller {
        let share = (ware.clone(), account.clone());
        let held = tables.shares.get_or_default(share.clone());
        held.0 = held.0.saturating_sub(parcel.each.times(amount).0);
        if held.0 == 0 {
            tables.shares.remove(&share);
        }
    }
    if parcel.amount == 0 {
        tables.lots.remove(&key);
    }
    Ok(())
}

/// So much of one lot, if it is still to be had.
pub fn quote(world: &World, id: &Key, number: u64, amount: u32, profit: u8) -> Outcome<LotOffer> {
    let lot = world.tables.market.lots.get(&(id.clone(), number)).filter(|lot| lot.parcel.amount >= amount);
    lot.and_then(|lot| offer(world, number, lot, amount, profit)).ok_or(SOLD_OUT.into())
}

fn offer(world: &World, number: u64, lot: &Lot, most: u32, profit: u8) -> Option<LotOffer> {
    let (ware, age) = (ware(world, &lot.parcel.ware).ok()?, world.now().since(lot.sold_at));
    // In whole days, so that a quote seldom changes while it is being read.
    let days_on_offer = age.checked_sub(LOCK_TIME).filter(|_| age < ware.life)?.as_secs() / DAY.as_secs();
    let age = (days_on_offer * DAY.as_secs()) as f64 / (ware.life - LOCK_TIME).as_secs_f64();
    let quality = Quality::clamped((f64::from(lot.parcel.quality.get()) * (1.0 - WEAR * age)).round() as i64);
    let parcel = Parcel { quality, amount: lot.parcel.amount.min(most), ..lot.parcel.clone() };
    Some(LotOffer { lot: number, price: prices::ask(world, ware, &parcel, age, profit), parcel })
}

/// The oldest lots that fit. A ware floods long before it has lots enough to make this slow.
pub fn offers(world: &World, filter: &LotFilter, profit: u8) -> Vec<LotOffer> {
    of(world, &filter.ware)
        .take_while(|(_, lot)| lot.sold_at + LOCK_TIME <= world.now())
        .filter(|(_, lot)| lot.parcel.quality >= filter.least_quality)
        .filter(|(_, lot)| filter.material.is_none() || filter.material == lot.parcel.material)
        .filter_map(|(number, lot)| offer(world, number, lot, filter.most, profit))
        .filter(|offer| offer.parcel.quality >= filter.least_quality)
        .take(MAX_OFFERS)
        .collect()
}

/// Whether any lot of a ware can be bought now.
pub fn is_on_offer(world: &World, ware: &Key) -> bool {
    of(world, ware).next().is_some_and(|(_, oldest)| oldest.sold_at + LOCK_TIME <= world.now())
}

/// What a ware's lots are made of.
pub fn materials(world: &World, ware: &Key) -> Vec<Key> {
    let materials: BTreeSet<_> = of(world, ware).filter_map(|(_, lot)| lot.parcel.material.as_ref()).collect();
    materials.into_iter().cloned().collect()
}

/// How long until the next of a ware's locked lots comes on offer.
pub fn next_unlocked(world: &World, ware: &Key) -> Option<Duration> {
    of(world, ware).map(|(_, lot)| (lot.sold_at + LOCK_TIME).since(world.now())).find(|wait| !wait.is_zero())
}

/// At the same hour each day, whenever the server started, each ware has its price noted and its dead lots cleared.
pub(super) fn close_each_day(world: &mut World) {
    let day = DAY.as_millis() as u64;
    world.after(Duration::from_millis(day - world.now().0 % day), |world| {
        close_each_day(world);
        for ware in world.tables.market.stocks.keys().cloned().collect::<Vec<_>>() {
            world.after(Duration::ZERO, move |world| close_day(world, ware));
        }
        Ok(())
    });
}

/// The lots of a ware that the templates no longer have wait for its return.
fn close_day(world: &mut World, id: Key) -> Outcome {
    let Some(ware) = world.content.market.wares.get(&id).cloned() else { return Ok(()) };
    let dead = of(world, &id).take_while(|(_, lot)| lot.sold_at + ware.life <= world.now()).take(MAX_CLEARED);
    let dead: Vec<_> = dead.map(|(number, lot)| (number, lot.parcel.amount)).collect();
    for &(number, amount) in &dead {
        take(world, &id, number, amount)?;
    }
    if dead.len() == MAX_CLEARED {
        world.after(Duration::ZERO, move |world| close_day(world, id));
        return Ok(());
    }
    let price = prices::going_rate(&ware, prices::held(world, &id).0 as f64);
    let history = &mut world.tables.market.stocks.get_or_default(id).history;
    history.drain(..history.len().saturating_sub(DAYS_OF_HISTORY - 1));
    history.push((price * 100.0).round() as u64);
    Ok(())
}
