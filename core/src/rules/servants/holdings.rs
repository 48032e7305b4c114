//! How much land and how many servants one account may have, and how long land waits for a holder who has left.

use super::{payroll, state::Plot};
use crate::{
    model::{EntityId, Gold, ItemId, MobileId, Time, words},
    protocol::{Failure, Outcome},
    rules::allowances,
    world::{StoredTimer, World},
};

crate::messages! {
    TOO_MUCH_LAND("land-too-many-plots") = "An account holds { $most } { $most ->
        [one] plot
       *[other] plots
    } at most, deeds and leases together.";
    TOO_MANY_SERVANTS("servants-too-many") = "An account employs { $most } { $most ->
        [one] servant
       *[other] servants
    } at most.";
    LAPSED("land-deed-lapsed") =
        "You were away for { $span }, so { $plot } is free again. Your deed can claim land anew.";
}

pub(super) const LAPSE: StoredTimer = StoredTimer { name: "land.lapse", run: lapse };

pub(super) fn may_hold_another_plot(world: &World, player: MobileId) -> Outcome {
    let (most, household) = (world.settings().ultima.fairness.plots.0, allowances::household(world, player));
    let held = world.tables.servants.plots.values().filter(|plot| household.contains(&plot.holder)).count();
    TOO_MUCH_LAND.with("most", most).unless(allowances::has_room(world, player, held, most))
}

pub(super) fn may_employ_another(world: &World, player: MobileId) -> Outcome {
    let most = world.settings().ultima.fairness.servants.0;
    let held = allowances::household(world, player).into_iter().map(|own| payroll::of(world, own).count()).sum();
    TOO_MANY_SERVANTS.with("most", most).unless(allowances::has_room(world, player, held, most))
}

pub(super) fn note_leaving(world: &mut World, player: MobileId) -> Outcome {
    world.player_mut(player)?.employer.last_seen = world.now();
    Ok(())
}

/// A lease needs no such timer: it ends when its rent is not paid.
pub(super) fn watch_deed(world: &mut World, deed: ItemId) {
    if let Some(span) = world.settings().ultima.fairness.land_lasts() {
        world.set_timer(deed, &LAPSE, world.now() + span);
    }
}

/// For land that was claimed while deeds lasted for good.
pub(super) fn watch_all_deeds(world: &mut World) {
    let is_unwatched = |plot: &&Plot| plot.rent == Gold(0) && world.timer_deadline(plot.title, &LAPSE).is_none();
    let deeds: Vec<_> = world.tables.servants.plots.values().filter(is_unwatched).map(|plot| plot.title).collect();
    for deed in deeds {
        watch_deed(world, deed);
    }
}

fn last_seen(world: &World, holder: MobileId) -> Time {
    let seen = |own| if world.is_online(own) { Ok(world.now()) } else { Ok(world.player(own)?.employer.last_seen) };
    let times = allowances::household(world, holder).into_iter().map(seen).filter_map(Outcome::<Time>::ok);
    times.max().unwrap_or_default()
}

fn lapse(world: &mut World, deed: EntityId) -> Outcome {
    let deed = deed.item().ok_or_else(|| Failure::fault("a deed's timer is set on a mobile"))?;
    let Some(span) = world.settings().ultima.fairness.land_lasts() else { return Ok(()) };
    let Some(key) = world.item(deed)?.details().contract.as_ref().and_then(|title| title.plot) else { return Ok(()) };
    let Some(Plot { name, holder, .. }) = world.tables.servants.plots.get(&key).cloned() else { return Ok(()) };
    let due = last_seen(world, holder) + span;
    if world.now() < due {
        world.set_timer(deed, &LAPSE, due);
        return Ok(());
    }
    world.tables.servants.plots.remove(&key);
    world.item_mut(deed)?.details_mut().contract = None;
    world.tell_or_keep(holder, LAPSED.with("span", words::span(span)).with("plot", name));
    Ok(())
}
