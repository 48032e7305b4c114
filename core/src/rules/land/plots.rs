//! The table of plots. A plot's key is its north-west corner.

use super::state::Plot;
use crate::{
    content::servants::MAX_PLOT_SIDE,
    model::{Area, Gold, ItemId, LedgerReason, MobileId, Position, Time, words},
    protocol::Outcome,
    rules::allowances,
    world::World,
};

crate::messages! {
    NO_PLOT("land-no-plot") = "That paper no longer holds any land.";
    TOO_MUCH_LAND("land-too-many-plots") = "An account holds { $most } { $most ->
        [one] plot
       *[other] plots
    } at most, deeds and leases together.";
    TOO_MANY_PERMITS("land-too-many-permits") = "A plot has { $most } permits at most.";
}

const MAX_PERMITS: usize = 50;

/// A plot that is about to be claimed or leased.
pub struct NewPlot {
    pub name: String,
    pub area: Area,
    pub title: ItemId,
    pub holder: MobileId,
    pub rent: Gold,
}

pub fn get(world: &World, key: Position) -> Outcome<&Plot> {
    world.tables.land.plots.get(&key).ok_or(NO_PLOT.into())
}

pub fn all(world: &World) -> impl Iterator<Item = (Position, &Plot)> {
    world.tables.land.plots.iter().map(|(&key, plot)| (key, plot))
}

/// The plot of a deed, a lease, a sign or a foundation.
pub fn key_of(world: &World, item: ItemId) -> Option<Position> {
    world.tables.land.by_item.get(&item).copied()
}

/// The plot that a deed or a lease holds.
pub fn titled_by(world: &World, title: ItemId) -> Outcome<(Position, &Plot)> {
    let key = key_of(world, title).ok_or(NO_PLOT)?;
    let plot = get(world, key)?;
    NO_PLOT.unless(plot.title == title)?;
    Ok((key, plot))
}

/// A plot that shares a tile with this area, on the facet of that position.
pub fn overlapping<'a>(world: &'a World, area: &Area, on: Position) -> Option<(Position, &'a Plot)> {
    all_overlapping(world, *area, on).next()
}

pub fn all_overlapping(world: &World, area: Area, on: Position) -> impl Iterator<Item = (Position, &Plot)> {
    let first = Position::new(on.facet, area.x1.saturating_sub(MAX_PLOT_SIDE), 0, 0);
    let strip = world.tables.land.plots.range(first..=Position::new(on.facet, area.x2, u16::MAX, 0));
    strip.map(|(&key, plot)| (key, plot)).filter(move |(_, plot)| plot.area.overlaps(&area))
}

pub fn keyed_at(world: &World, at: Position) -> Option<(Position, &Plot)> {
    overlapping(world, &Area::around(at, 0), at)
}

pub fn plot_at(world: &World, at: Position) -> Option<&Plot> {
    keyed_at(world, at).map(|(_, plot)| plot)
}

/// The middle of an area on a plot's facet, and how far from there the area reaches.
pub(super) fn span_of(key: Position, Area { x1, y1, x2, y2 }: Area) -> (Position, u16) {
    (Position::new(key.facet, x1.midpoint(x2), y1.midpoint(y2), 0), (x2 - x1).max(y2 - y1) / 2 + 1)
}

/// Where `go` leads: the middle of a plot, or the doorstep of its house.
pub fn entrance(world: &World, key: Position, plot: &Plot) -> Position {
    let (middle, _) = span_of(key, plot.area);
    let spot = match &plot.house {
        Some(house) => Position { x: middle.x, y: house.footprint.y2 + 1, ..house.corner },
        None => middle,
    };
    world.terrain().nearest_standing(spot, MAX_PLOT_SIDE / 2).unwrap_or(spot)
}

pub fn held_by(world: &World, holder: MobileId) -> impl Iterator<Item = Position> {
    world.tables.land.by_holder.get(&holder).into_iter().flatten().copied()
}

pub fn may_hold_another(world: &World, player: MobileId) -> Outcome {
    may_hold_more(world, player, 1)
}

pub fn may_hold_more(world: &World, player: MobileId, more: usize) -> Outcome {
    let most = world.settings().ultima.fairness.plots.0;
    let held: usize = allowances::household(world, player).into_iter().map(|own| held_by(world, own).count()).sum();
    TOO_MUCH_LAND.with("most", most).unless(more == 0 || allowances::has_room(world, player, held + more - 1, most))
}

/// Enters a plot on the facet of that position, and returns its key.
pub fn register(world: &mut World, on: Position, NewPlot { name, area, title, holder, rent }: NewPlot) -> Position {
    let key = Position::new(on.facet, area.x1, area.y1, 0);
    let (permits, last_seen) = (Vec::new(), world.now());
    let (chosen_name, sign, house, idle_since) = (None, None, None, None);
    let plot =
        Plot { plain_name: name, area, title, holder, permits, rent, chosen_name, sign, house, last_seen, idle_since };
    world.tables.land.plots.insert(key, plot);
    index(world, key);
    key
}

/// Its house must be gone first.
pub fn remove(world: &mut World, key: Position) -> Outcome {
    let sign = get(world, key)?.sign;
    unindex(world, key);
    world.tables.land.plots.remove(&key);
    match sign.filter(|&sign| world.item(sign).is_ok()) {
        Some(sign) => world.remove_item(sign, LedgerReason::HOUSES),
        None => Ok(()),
    }
}

/// The one way that a plot changes. It keeps the indexes in step.
pub(super) fn edit<T>(world: &mut World, key: Position, change: impl FnOnce(&mut Plot) -> T) -> Outcome<T> {
    unindex(world, key);
    let result = change(world.tables.land.plots.get_mut(&key).ok_or(NO_PLOT)?);
    index(world, key);
    Ok(result)
}

fn index(world: &mut World, key: Position) {
    let tables = &mut world.tables.land;
    let Some(plot) = tables.plots.get(&key) else { return };
    tables.by_item.extend(items_of(plot).map(|item| (item, key)));
    tables.by_name.extend(likeness_of(plot).map(|name| (name, key)));
    tables.by_holder.entry(plot.holder).or_default().insert(key);
}

fn unindex(world: &mut World, key: Position) {
    let tables = &mut world.tables.land;
    let Some(plot) = tables.plots.get(&key) else { return };
    for item in items_of(plot) {
        tables.by_item.remove(&item);
    }
    if let Some(name) = likeness_of(plot) {
        tables.by_name.remove(&name);
    }
    tables.by_holder.entry(plot.holder).or_default().remove(&key);
}

fn items_of(plot: &Plot) -> impl Iterator<Item = ItemId> {
    [Some(plot.title), plot.sign, plot.house().map(|house| house.foundation)].into_iter().flatten()
}

fn likeness_of(plot: &Plot) -> Option<String> {
    plot.chosen_name().map(|name| words::likeness(name).to_string())
}

pub(super) fn index_all(world: &mut World) {
    for key in world.tables.land.plots.keys().copied().collect::<Vec<_>>() {
        index(world, key);
    }
}

/// The former holder's friends and co-owners have no place in the new one's house.
pub fn pass_to(world: &mut World, key: Position, heir: MobileId) -> Outcome {
    let (now, is_same_account) = (world.now(), allowances::household(world, heir).contains(&get(world, key)?.holder));
    edit(world, key, |plot| {
        (plot.holder, plot.last_seen) = (heir, now);
        if is_same_account {
            return;
        }
        plot.idle_since = None;
        plot.permits.clear();
        if let Some(house) = &mut plot.house {
            house.roles.clear();
        }
    })
}

pub fn set_idle_since(world: &mut World, key: Position, since: Option<Time>) -> Outcome {
    edit(world, key, |plot| plot.idle_since = since)
}

pub fn grant_permit(world: &mut World, key: Position, guest: MobileId) -> Outcome {
    let permits = &get(world, key)?.permits;
    if permits.contains(&guest) {
        return Ok(());
    }
    TOO_MANY_PERMITS.with("most", MAX_PERMITS).when(permits.len() >= MAX_PERMITS)?;
    edit(world, key, |plot| plot.permits.push(guest))
}

pub fn revoke_permit(world: &mut World, key: Position, guest: MobileId) -> Outcome {
    edit(world, key, |plot| plot.permits.retain(|&other| other != guest))
}

/// A player is leaving the game, so their account's land is not abandoned.
pub(super) fn note_seen(world: &mut World, player: MobileId) {
    let keys: Vec<_> = allowances::household(world, player).into_iter().flat_map(|own| held_by(world, own)).collect();
    let now = world.now();
    for key in keys {
        if let Some(plot) = world.tables.land.plots.get_mut(&key) {
            plot.last_seen = now;
        }
    }
}
