//! Finds wares and recipes by what a player types. Things in the world are for `naming`.

use itertools::Itertools;

use crate::{
    content::items::ItemTemplate,
    model::words,
    protocol::Outcome,
    rules::naming::{self, NameMatch},
};

crate::messages! {
    WHICH("goods-which") = "Which do you mean: { $names }?";
}

/// A question lists no more than this many.
const MAX_LISTED: usize = 8;

/// What an item template answers to. The first is its name.
pub fn labels(id: &str, template: &ItemTemplate) -> Vec<String> {
    let plural = template.plural.clone().unwrap_or_else(|| words::plural(&template.name));
    vec![template.name.clone(), plural, id.to_owned(), words::plural(id)]
}

/// The first of those that the text fits best. Refused if it fits two of different names equally well.
pub fn choose<T>(text: &str, among: impl IntoIterator<Item = (T, Vec<String>)>) -> Outcome<Option<T>> {
    let best = best_fits(text, among);
    let names: Vec<_> = best.iter().map(|(name, _)| name.clone()).unique().take(MAX_LISTED).collect();
    WHICH.with("names", words::listed(&names, "or")).when(names.len() > 1)?;
    Ok(best.into_iter().next().map(|(_, thing)| thing))
}

/// Those that the text fits best, with their names.
pub fn best_fits<T>(text: &str, among: impl IntoIterator<Item = (T, Vec<String>)>) -> Vec<(String, T)> {
    let best = ranked(text, among).min_set_by_key(|&(rank, ..)| rank);
    best.into_iter().map(|(_, name, thing)| (name, thing)).collect()
}

/// All that the text fits, the best first.
pub fn all_fits<T>(text: &str, among: impl IntoIterator<Item = (T, Vec<String>)>) -> Vec<T> {
    ranked(text, among).sorted_by_key(|&(rank, ..)| rank).map(|(.., thing)| thing).collect()
}

fn ranked<T>(
    text: &str,
    among: impl IntoIterator<Item = (T, Vec<String>)>,
) -> impl Iterator<Item = ((bool, NameMatch), String, T)> {
    let wanted: Vec<_> =
        words::split(text).filter(|word| !["a", "an", "the", "some"].contains(&word.as_str())).collect();
    among.into_iter().filter_map(move |(thing, labels)| {
        let rank = labels.iter().filter_map(|label| rank(&wanted, label)).min()?;
        Some((rank, labels.into_iter().next()?, thing))
    })
}

/// The whole label comes first.
fn rank(wanted: &[String], label: &str) -> Option<(bool, NameMatch)> {
    let fit = naming::fit(wanted, &[label.to_lowercase()])?;
    Some((!words::split(label).eq(wanted.iter().cloned()), fit))
}
