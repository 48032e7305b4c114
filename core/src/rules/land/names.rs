//! The names that holders give their plots, the signs that show them, and finding a plot by its name.

use itertools::Itertools;

use super::{plots, state::Plot};
use crate::{
    model::{ItemPlace, LedgerReason, Position, words},
    protocol::Outcome,
    rules::{chosen_names, creation},
    world::World,
};

crate::messages! {
    BAD_NAME("land-bad-name") = "A name has 3 to { $most } letters, spaces, apostrophes and hyphens.";
    TAKEN("land-name-taken") = "There is already a place of that name, or of one too like it.";
    TOO_PLAIN("land-name-too-plain") = "That is the name of a player, a creature or a thing. Add a word of your own.";
    SIGN("land-sign") = "the sign of { $plot }";
}

pub const MAX_CHARS: usize = 32;
const SIGN_TEMPLATE: &str = "plot_sign";

/// Whether `go` with this name more likely means a player, a creature or a thing that is out of view.
fn means_something_else(world: &World, name: &str) -> bool {
    let name = name.to_lowercase();
    let name = words::without_article(&name);
    let mut ids = world.content.mobiles.keys().chain(world.content.items.keys());
    world.character_like(name).is_some() || ids.any(|id| id.split('_').any(|word| word == name))
}

fn check(world: &World, key: Position, name: &str) -> Outcome {
    let is_plain = name.chars().all(|letter| letter.is_alphabetic() || " '-".contains(letter));
    let letters = name.chars().filter(|letter| letter.is_alphabetic()).count();
    BAD_NAME.with("most", MAX_CHARS).unless(is_plain && letters >= 3 && name.chars().count() <= MAX_CHARS)?;
    chosen_names::check_label(name)?;
    chosen_names::NOT_ALLOWED.when(chosen_names::is_banned(world, name))?;
    TOO_PLAIN.when(means_something_else(world, name))?;
    let likeness = |name: &str| words::likeness(words::without_article(&name.to_lowercase()));
    TAKEN.when(world.content.places.values().any(|place| likeness(&place.name) == likeness(name)))?;
    let is_anothers = |name: &String| world.tables.land.by_name.get(name).is_some_and(|&other| other != key);
    let with_article = words::likeness("the") + &likeness(name);
    TAKEN.when([words::likeness(name), likeness(name), with_article].iter().any(is_anothers))
}

pub fn rename(world: &mut World, key: Position, name: &str) -> Outcome {
    check(world, key, name)?;
    plots::edit(world, key, |plot| plot.chosen_name = Some(name.to_owned()))?;
    put_up_sign(world, key)
}

/// Beside the way in, in place of any that the plot had.
pub fn put_up_sign(world: &mut World, key: Position) -> Outcome {
    let plot = plots::get(world, key)?;
    let entrance = plots::entrance(world, key, plot);
    let beside = match plot.house {
        Some(_) => entrance.offset(2, 0),
        None => Some(Position { x: plot.area.x2, y: plot.area.y2, ..entrance }),
    };
    let spot = beside.and_then(|at| world.terrain().nearest_standing(at, 1)).unwrap_or(entrance);
    let (old, name) = (plot.sign, SIGN.with("plot", plot.name()).into());
    let mut sign = creation::item(world, SIGN_TEMPLATE, 1)?;
    sign.details_mut().name = Some(name);
    let sign = world.add_item(sign, ItemPlace::Ground(spot), LedgerReason::HOUSES)?;
    plots::edit(world, key, |plot| plot.sign = Some(sign))?;
    match old.filter(|&old| world.item(old).is_ok()) {
        Some(old) => world.remove_item(old, LedgerReason::HOUSES),
        None => Ok(()),
    }
}

/// Those on this facet that their holders have named, nearest first.
pub fn nearest(world: &World, here: Position, most: usize) -> Vec<(Position, &Plot)> {
    let keys = world.tables.land.by_name.values().filter(|key| key.facet == here.facet);
    let keys = keys.k_smallest_by_key(most, |key| key.distance(here));
    keys.filter_map(|&key| Some((key, plots::get(world, key).ok()?))).collect()
}

/// The name and the way in of the plot that is called so, or else of the nearest whose name holds it.
pub fn find(world: &World, here: Position, name: &str) -> Option<(String, Position)> {
    let (by_name, wanted) = (&world.tables.land.by_name, words::likeness(name));
    let partly = || {
        if means_something_else(world, name) {
            return None;
        }
        let fitting = by_name.iter().filter(|(own, _)| wanted.len() >= 3 && own.contains(wanted.as_str()));
        fitting.map(|(_, key)| key).min_by_key(|key| (key.facet != here.facet, key.distance(here)))
    };
    let key = *by_name.get(wanted.as_str()).or_else(partly)?;
    let plot = plots::get(world, key).ok()?;
    Some((plot.name().to_owned(), plots::entrance(world, key, plot)))
}
