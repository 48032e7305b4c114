//! The life of a lot: sold, locked, on offer, marked down, and gone.

use std::{collections::BTreeSet, time::Duration};

use super::{
    in_force::{now, warehouse},
    prices, shared,
    state::{Lot, LotPart, Parcel},
    wares::ware,
};
use crate::{
    model::{Gold, Grams, Key, Quality, calendar::DAY},
    protocol::Outcome,
    rules::cluster,
    world::World,
};

crate::messages! {
    pub SOLD_OUT("market-sold-out") = "Someone else has bought that meanwhile.";
}

/// What a lot's whole life takes off its quality.
const WEAR: f64 = 0.2;
const MAX_OFFERS: usize = 50;
/// One step of the clock clears away no more lots than this.
const MAX_CLEARED: usize = 200;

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

fn lock_time(world: &World) -> Duration {
    Duration::from_hours(world.settings().ultima.market.lock_hours.0.into())
}

/// A ware's lots with their numbers, oldest first.
pub(super) fn of<'a>(world: &'a World, ware: &Key) -> impl Iterator<Item = (u64, &'a Lot)> + use<'a> {
    numbered_from(world, ware, 0)
}

fn numbered_from<'a>(world: &'a World, ware: &Key, first: u64) -> impl Iterator<Item = (u64, &'a Lot)> + use<'a> {
    let lots = warehouse(world).lots.range((ware.clone(), first)..=(ware.clone(), u64::MAX));
    lots.map(|((_, number), lot)| (*number, lot))
}

/// A lot that is sold now, and is not in the market yet. It counts in that account's share.
pub fn new_lot(world: &World, seller: Option<Key>, parcel: Parcel) -> Lot {
    Lot { parcel, sold_at: now(world), seller }
}

/// Adds a lot that nobody sold, which is locked at first.
pub fn put(world: &mut World, parcel: Parcel) {
    put_for(world, None, parcel);
}

/// As `put`, for a lot that counts in an account's share.
pub fn put_for(world: &mut World, seller: Option<Key>, parcel: Parcel) {
    let lot = new_lot(world, seller, parcel);
    add(world, lot);
}

/// Adds a lot, however flooded the market is.
pub fn add(world: &mut World, lot: Lot) {
    if cluster::is_member(world) {
        let sent = cluster::send(world, &shared::AddLots { lots: vec![lot], own_keys: Vec::new() });
        world.expect_success("sending a lot to the cluster's market", sent);
    } else {
        world.tables.market.own.add_lot(lot);
    }
}

/// Takes so much out of a lot of the world's own market.
pub fn take(world: &mut World, ware: &Key, number: u64, amount: u32) -> Outcome<Lot> {
    let (own, key) = (&mut world.tables.market.own, (ware.clone(), number));
    let (taken, left) = own.lots.get(&key).and_then(|lot| lot.split(amount)).ok_or(SOLD_OUT)?;
    own.set_lot(key, left);
    Ok(taken)
}

/// Throws these away.
pub fn discard(world: &mut World, ware: &Key, parts: Vec<LotPart>) -> Outcome {
    if cluster::is_member(world) {
        return cluster::send(world, &shared::DiscardLots { ware: ware.clone(), parts });
    }
    for LotPart { number, amount } in parts {
        take(world, ware, number, amount)?;
    }
    Ok(())
}

/// So much of one lot, if it is still to be had.
pub fn quote(world: &World, id: &Key, number: u64, amount: u32, profit: u8) -> Outcome<LotOffer> {
    let lot = warehouse(world).lots.get(&(id.clone(), number)).filter(|lot| lot.parcel.amount >= amount);
    lot.and_then(|lot| offer(world, number, lot, amount, profit)).ok_or(SOLD_OUT.into())
}

fn offer(world: &World, number: u64, lot: &Lot, most: u32, profit: u8) -> Option<LotOffer> {
    let (ware, age) = (ware(world, &lot.parcel.ware).ok()?, now(world).since(lot.sold_at));
    let lock = lock_time(world);
    // In whole days, so that a quote seldom changes while it is being read.
    let days_on_offer = age.checked_sub(lock).filter(|_| age < ware.life)?.as_secs() / DAY.as_secs();
    let age = (days_on_offer * DAY.as_secs()) as f64 / (ware.life - lock).as_secs_f64();
    let quality = Quality::clamped((f64::from(lot.parcel.quality.get()) * (1.0 - WEAR * age)).round() as i64);
    let parcel = Parcel { quality, amount: lot.parcel.amount.min(most), ..lot.parcel.clone() };
    Some(LotOffer { lot: number, price: prices::ask(world, ware, &parcel, age, profit), parcel })
}

/// The oldest lots that fit. A ware floods long before it has lots enough to make this slow.
pub fn offers(world: &World, filter: &LotFilter, profit: u8) -> Vec<LotOffer> {
    of(world, &filter.ware)
        .take_while(|(_, lot)| lot.sold_at + lock_time(world) <= now(world))
        .filter(|(_, lot)| lot.parcel.quality >= filter.least_quality)
        .filter(|(_, lot)| filter.material.is_none() || filter.material == lot.parcel.material)
        .filter_map(|(number, lot)| offer(world, number, lot, filter.most, profit))
        .filter(|offer| offer.parcel.quality >= filter.least_quality)
        .take(MAX_OFFERS)
        .collect()
}

/// Whether any lot of a ware can be bought now.
pub fn is_on_offer(world: &World, ware: &Key) -> bool {
    of(world, ware).next().is_some_and(|(_, oldest)| oldest.sold_at + lock_time(world) <= now(world))
}

/// What a ware's lots are made of.
pub fn materials(world: &World, ware: &Key) -> Vec<Key> {
    let materials: BTreeSet<_> = of(world, ware).filter_map(|(_, lot)| lot.parcel.material.as_ref()).collect();
    materials.into_iter().cloned().collect()
}

/// How long until the next of a ware's locked lots comes on offer.
pub fn next_unlocked(world: &World, ware: &Key) -> Option<Duration> {
    of(world, ware).map(|(_, lot)| (lot.sold_at + lock_time(world)).since(now(world))).find(|wait| !wait.is_zero())
}

/// At the same hour each day, whenever the server started, each ware has its price noted and its dead lots cleared.
pub(super) fn close_each_day(world: &mut World) {
    let day = DAY.as_millis() as u64;
    world.after(Duration::from_millis(day - world.now().0 % day), |world| {
        close_each_day(world);
        for ware in warehouse(world).stocks.keys().cloned().collect::<Vec<_>>() {
            world.after(Duration::ZERO, move |world| close_day(world, ware, 0));
        }
        Ok(())
    });
}

/// The lots of a ware that the templates no longer have wait for its return.
fn close_day(world: &mut World, id: Key, first_number: u64) -> Outcome {
    let Some(ware) = world.content.market.wares.get(&id).cloned() else { return Ok(()) };
    if cluster::is_member(world) && !shared::is_day_open(world, &id) {
        return Ok(());
    }
    let time = now(world);
    let is_dead = |(_, lot): &(u64, &Lot)| lot.sold_at + ware.life <= time;
    let dead = numbered_from(world, &id, first_number).take_while(is_dead).take(MAX_CLEARED);
    let dead: Vec<_> = dead.map(|(number, lot)| LotPart { number, amount: lot.parcel.amount }).collect();
    let last_of_full_batch = dead.get(MAX_CLEARED - 1).map(|part| part.number);
    if !dead.is_empty() {
        discard(world, &id, dead)?;
    }
    if let Some(last) = last_of_full_batch {
        world.after(Duration::ZERO, move |world| close_day(world, id, last + 1));
        return Ok(());
    }
    // A copy lists the dead lots until the database has cleared them.
    let still_listed: Grams = of(world, &id).take_while(is_dead).map(|(_, lot)| lot.parcel.weight()).sum();
    let held = prices::held(world, &id).0.saturating_sub(still_listed.0);
    let hundredths = (prices::going_rate(&ware, held as f64) * 100.0).round() as u64;
    if cluster::is_member(world) {
        return cluster::send(world, &shared::NotePrice { ware: id, hundredths });
    }
    world.tables.market.own.stocks.get_or_default(id).note_price(hundredths);
    Ok(())
}
