//! How land is kept and lost. Whatever was kept on it goes to its owners' bank boxes and stables.

use std::time::Duration;

use super::{building, titles::LEASE};
use crate::{
    model::{
        Area, Gold, GoldAccount, ItemId, LedgerReason, Position,
        calendar::{DAY, REAL_DAY, day_number},
        words,
    },
    protocol::Outcome,
    rules::{
        allowances,
        dues::{self, state::Due},
        goods::{self, money},
        kingdoms,
        land::{plots, rights, state::HouseRole},
        litter, servants,
    },
    world::{PaymentError, StoredTimer, World},
};

crate::messages! {
    RENT_DUE("land-rent-due") = "Your bank will not cover tomorrow's rent of { $rent } gold for { $plot }.";
    RUNNING_LOW("land-bank-running-low") =
        "At { $daily } gold a day in rents and salaries, your bank will be empty in { $span }, and your lease of \
         { $plot } will end.";
    LEASE_LAPSED("land-lease-lapsed") =
        "Your lease of { $plot } has ended, because your bank could not cover the rent of { $rent } gold.";
    DEED_LAPSING("land-deed-lapsing") = "Unless { $holder } comes back within { $span }, { $plot } will be free again.";
    DEED_LAPSED("land-deed-lapsed") =
        "You were away for { $span }, so { $plot } is free again. Your deed can claim land anew.";
    PADLOCKED_BANKED("land-padlocked-banked") = "You had { $chest } padlocked on { $plot }. It is in your bank box.";
    BANKED("land-goods-banked") = "What you kept on { $plot } is in your bank box.";
}

pub(super) const RENT: StoredTimer = StoredTimer::on_item("rent", charge_rent);
pub(super) const LAPSE: StoredTimer = StoredTimer::on_item("land.lapse", check_deed);

const WARNING: Duration = Duration::from_hours(3 * 24);

pub(super) fn start_rent(world: &mut World, lease: ItemId) -> Outcome {
    world.set_timer(lease, &RENT, world.now() + DAY);
    warn_if_short(world, lease, true, Gold(0))
}

fn charge_rent(world: &mut World, title: ItemId) -> Outcome {
    let Ok((_, plot)) = plots::titled_by(world, title) else { return Ok(()) };
    let due = Due { payer: plot.holder(), subject: title.into(), sum: plot.rent() };
    world.set_timer(title, &RENT, world.now() + DAY);
    if world.is_abroad(due.payer) {
        dues::collect(world, due);
        return Ok(());
    }
    collected(world, due, Gold(0))
}

/// Takes a day's rent from the bank, or ends the lease. One who has passed the lease on owes nothing more.
pub(super) fn collected(world: &mut World, due: Due, held_abroad: Gold) -> Outcome {
    let Some(title) = due.subject.item() else { return Ok(()) };
    let Ok((key, plot)) = plots::titled_by(world, title) else { return Ok(()) };
    let (name, holder, rent) = (plot.name().to_owned(), plot.holder(), due.sum);
    if holder != due.payer {
        return Ok(());
    }
    match world.move_gold(GoldAccount::Bank(holder), GoldAccount::Treasury(kingdoms::nearest(world, key)), rent) {
        Ok(()) => warn_if_short(world, title, false, held_abroad),
        Err(PaymentError::NotEnough { .. }) => {
            world.tell_or_keep(holder, LEASE_LAPSED.with("plot", name).with("rent", rent));
            end(world, key)?;
            world.remove_item(title, LedgerReason::RENTS)
        }
        Err(PaymentError::Other(failure)) => Err(failure),
    }
}

/// Warns as the bank falls below three real days' costs, once each real day after that, and on the last day.
fn warn_if_short(world: &mut World, lease: ItemId, is_new: bool, held_abroad: Gold) -> Outcome {
    let (_, plot) = plots::titled_by(world, lease)?;
    let (name, holder, rent) = (plot.name().to_owned(), plot.holder(), plot.rent());
    let rents: Gold = plots::held_by(world, holder).filter_map(|key| Some(plots::get(world, key).ok()?.rent())).sum();
    let (balance, daily) = (money::balance(world, holder) + held_abroad, rents + servants::salaries_of(world, holder));
    let (days_left, days_of_warning) = (balance.0 / daily.0.max(1), WARNING.as_secs() / DAY.as_secs());
    let is_new_real_day = day_number(world.now()).is_multiple_of(REAL_DAY.as_secs() / DAY.as_secs());
    if balance < rent {
        world.tell_or_keep(holder, RENT_DUE.with("rent", rent).with("plot", name));
    } else if days_left == days_of_warning || (days_left < days_of_warning && (is_new || is_new_real_day)) {
        let span = words::span(DAY * (days_left as u32 + 1));
        world.tell_or_keep(holder, RUNNING_LOW.with("daily", daily).with("span", span).with("plot", name));
    }
    Ok(())
}

/// A lease needs no such timer: it ends when its rent is not paid.
pub(super) fn watch_deed(world: &mut World, deed: ItemId) {
    if let Some(span) = world.settings().ultima.fairness.land_lasts() {
        world.set_timer(deed, &LAPSE, world.now() + span.saturating_sub(WARNING));
    }
}

/// Land that was claimed while the settings let deeds last for good has no timer.
pub(super) fn watch_all_deeds(world: &mut World) {
    let deeds = plots::all(world).filter(|(_, plot)| plot.rent() == Gold(0)).map(|(_, plot)| plot.title());
    for deed in deeds.filter(|&deed| world.timer_deadline(deed, &LAPSE).is_none()).collect::<Vec<_>>() {
        watch_deed(world, deed);
    }
}

fn check_deed(world: &mut World, deed: ItemId) -> Outcome {
    let Some(span) = world.settings().ultima.fairness.land_lasts() else { return Ok(()) };
    let Ok((key, plot)) = plots::titled_by(world, deed) else { return Ok(()) };
    let (name, holder, now) = (plot.name().to_owned(), plot.holder(), world.now());
    let is_here = allowances::household(world, holder).into_iter().any(|own| world.is_online(own));
    let last_seen = if is_here { now } else { plot.last_seen() };
    let (warn_at, due) = (last_seen + span.saturating_sub(WARNING), last_seen + span);
    if is_here {
        world.set_timer(deed, &LAPSE, warn_at.max(now + DAY));
    } else if now < warn_at {
        world.set_timer(deed, &LAPSE, warn_at);
    } else if now < due {
        let co_owners: Vec<_> = plot.house().into_iter().flat_map(|it| it.with_role(HouseRole::CoOwner)).collect();
        let news = DEED_LAPSING.with("holder", world.definite_name(holder)).with("span", words::span(due.since(now)));
        for player in co_owners.into_iter().chain([holder]) {
            world.tell_or_keep(player, news.clone().with("plot", &name));
        }
        world.set_timer(deed, &LAPSE, due);
    } else {
        world.tell_or_keep(holder, DEED_LAPSED.with("span", words::span(span)).with("plot", name));
        end(world, key)?;
    }
    Ok(())
}

/// The holder gives it up. Servants stay until the next holder sends them away, and a deed can claim other land.
pub(super) fn give_up(world: &mut World, key: Position) -> Outcome {
    let title = plots::get(world, key)?.title();
    building::demolish(world, key)?;
    plots::remove(world, key)?;
    if world.is_a(title, LEASE) { world.remove_item(title, LedgerReason::RENTS) } else { Ok(()) }
}

/// The plot is lost.
pub(super) fn end(world: &mut World, key: Position) -> Outcome {
    building::demolish(world, key)?;
    clear_out(world, key, plots::get(world, key)?.area())?;
    plots::remove(world, key)
}

/// Sends what others have padlocked in an area to their bank boxes, so that moving it is no way for the holder to open it.
pub(super) fn return_padlocked(world: &mut World, key: Position, area: Area) -> Outcome {
    let plot = plots::get(world, key)?;
    let (name, holder) = (plot.name().to_owned(), plot.holder());
    let mut chests = Vec::new();
    for piece in building::loose_items(world, key, area) {
        for id in world.contents_within(piece).into_iter().chain([piece]) {
            if let Some(keyholder) = world.item(id)?.keyholder().filter(|&it| it != holder && world.player(it).is_ok())
            {
                chests.push((id, keyholder));
            }
        }
    }
    for (chest, keyholder) in chests {
        let news = PADLOCKED_BANKED.with("chest", world.item_name(world.item(chest)?)).with("plot", &name);
        goods::send_to_bank(world, keyholder, chest)?;
        world.tell_or_keep(keyholder, news);
    }
    Ok(())
}

/// Sends the servants in an area away, and what stands there to its owners' bank boxes.
pub(super) fn clear_out(world: &mut World, key: Position, area: Area) -> Outcome {
    for id in rights::occupants(world, key, area) {
        servants::lose_place(world, id)?;
    }
    building::return_to_servants(world, key, area)?;
    return_padlocked(world, key, area)?;
    let plot = plots::get(world, key)?;
    let (name, holder) = (plot.name().to_owned(), plot.holder());
    let mut told = Vec::new();
    for item in building::loose_items(world, key, area) {
        let is_in_house = world.terrain().building_at(world.position_of(item)?).is_some();
        let owner = if is_in_house { Some(holder) } else { litter::owner(world, item) };
        let Some(owner) = owner.filter(|&owner| world.player(owner).is_ok()) else { continue };
        goods::send_to_bank(world, owner, item)?;
        if !told.contains(&owner) {
            told.push(owner);
            world.tell_or_keep(owner, BANKED.with("plot", &name));
        }
    }
    Ok(())
}
