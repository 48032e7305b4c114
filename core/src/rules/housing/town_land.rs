//! A town has few leases and a small common. So nobody gets much of either, and what lies idle can go to another.

use std::time::Duration;

use super::{tenure, titles::LEASE};
use crate::{
    model::{Area, ItemId, LedgerReason, MobileId, Position, calendar::DAY, words},
    protocol::Outcome,
    rules::{
        allowances,
        land::{plots, rights, state::Plot},
        servants,
    },
    world::{StoredTimer, World},
};

crate::messages! {
    ONE_ON_A_COMMON("land-one-on-a-common") =
        "A common has room for only one plot of yours, or of the accounts from your address. Try the open country.";
    LYING_IDLE("land-lying-idle") =
        "There is no house on { $plot }, and no servant who buys or sells. In { $span } it can go to anyone who wants it.";
    GONE_TO_ANOTHER("land-gone-to-another") = "You had no house or shop on { $plot }, so it has gone to someone else.";
}

pub(super) const INSPECT: StoredTimer = StoredTimer::on_item("land.inspect", inspect);

/// The strip of a common that is closed to new accounts holds at least a row of plots.
const LEAST_STRIP: u16 = 11;

/// The part of a common that an area reaches into.
fn common_under(world: &World, area: Area) -> Option<Area> {
    let ids = world.content.servants.land.iter().flat_map(|land| &land.commons);
    let commons = ids.filter_map(|id| world.content.places.get(id));
    commons.flat_map(|common| &common.areas).find(|common| common.overlaps(&area)).copied()
}

/// Whether a player may claim this square, as far as a common under it is concerned.
pub(super) fn check_common(world: &World, player: MobileId, square: Area, on: Position) -> Outcome {
    let Some(common) = common_under(world, square) else { return Ok(()) };
    let is_own = |(_, plot): (Position, &Plot)| allowances::count_together(world, player, plot.holder());
    let has_limit = world.settings().ultima.fairness.shares && !world.oversees(player);
    ONE_ON_A_COMMON.when(has_limit && plots::all_overlapping(world, common, on).any(is_own))?;
    let strip = ((common.y2 - common.y1) / 4).max(LEAST_STRIP);
    if square.y2 + strip > common.y2 { allowances::check_not_new(world, player) } else { Ok(()) }
}

pub(super) fn watch(world: &mut World, title: ItemId) {
    let Ok((_, plot)) = plots::titled_by(world, title) else { return };
    let is_town_land = world.is_a(title, LEASE) || common_under(world, plot.area()).is_some();
    if is_town_land && world.timer_deadline(title, &INSPECT).is_none() {
        world.set_timer(title, &INSPECT, world.now() + DAY);
    }
}

/// A stored world may have town land with no timer.
pub(super) fn watch_all(world: &mut World) {
    for title in plots::all(world).map(|(_, plot)| plot.title()).collect::<Vec<_>>() {
        watch(world, title);
    }
}

fn is_in_use(world: &World, key: Position, plot: &Plot) -> bool {
    let keeps_shop = |id| servants::record(world, id).is_ok_and(|servant| servant.trades());
    plot.house().is_some() || rights::occupants(world, key, plot.area()).into_iter().any(keeps_shop)
}

fn patience(world: &World) -> Duration {
    world.settings().ultima.fairness.idle_land_days.duration()
}

fn inspect(world: &mut World, title: ItemId) -> Outcome {
    watch(world, title);
    let Ok((key, plot)) = plots::titled_by(world, title) else { return Ok(()) };
    let is_idle = !patience(world).is_zero() && !is_in_use(world, key, plot);
    if is_idle == plot.idle_since().is_some() {
        return Ok(());
    }
    if !is_idle {
        return plots::set_idle_since(world, key, None);
    }
    let (holder, news) =
        (plot.holder(), LYING_IDLE.with("plot", plot.name()).with("span", words::span(patience(world))));
    world.tell_and_keep(holder, news);
    let now = world.now();
    plots::set_idle_since(world, key, Some(now))
}

fn gives_way(world: &World, key: Position, plot: &Plot) -> bool {
    let is_overdue = plot.idle_since().is_some_and(|since| world.now().since(since) >= patience(world));
    is_overdue
        && !patience(world).is_zero()
        && !world.authority(plot.holder()).is_staff()
        && !is_in_use(world, key, plot)
}

/// A plot in this area that its holder keeps.
pub(super) fn kept_plot(world: &World, area: Area, on: Position) -> Option<&Plot> {
    plots::all_overlapping(world, area, on).find(|&(key, plot)| !gives_way(world, key, plot)).map(|(_, plot)| plot)
}

/// Ends the idle plots in an area that has no `kept_plot`.
pub(super) fn make_way(world: &mut World, area: Area, on: Position) -> Outcome {
    for key in plots::all_overlapping(world, area, on).map(|(key, _)| key).collect::<Vec<_>>() {
        let plot = plots::get(world, key)?;
        let (title, holder, news) = (plot.title(), plot.holder(), GONE_TO_ANOTHER.with("plot", plot.name()));
        world.tell_or_keep(holder, news);
        tenure::end(world, key)?;
        if world.is_a(title, LEASE) {
            world.remove_item(title, LedgerReason::RENTS)?;
        }
    }
    Ok(())
}
