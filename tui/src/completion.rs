//! What Tab offers, in both consoles.

use std::collections::BTreeSet;

use liegeward_core::{model::words, protocol::Query, text};

use crate::cache::ViewCache;

/// What a line console asks for, to complete from.
pub const VOCABULARY: [Query; 5] = [Query::Commands, Query::Places, Query::Scene, Query::Inventory, Query::Followers];

/// The byte where the word being typed starts, and the words that it could become, in order.
pub fn complete(cache: &ViewCache, typed: &str) -> (usize, Vec<String>) {
    let line = typed.rsplit(';').next().unwrap_or_default().trim_start();
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let commands = || cache.commands.iter().flat_map(|command| command.names.iter().cloned());
    let (stem, candidates) = match line.split_once(' ').map(|(verb, rest)| (verb.to_lowercase(), rest.trim_start())) {
        None => (line, sorted(commands().chain(follower_names(cache)))),
        Some((verb, rest)) => match verb.as_str() {
            "help" => (last_word, sorted(commands().chain(text::help_topics().map(String::from)))),
            "go" | "#go" if !rest.to_lowercase().starts_with("to ") => (rest, place_names(cache, rest.is_empty())),
            _ if follower_names(cache).any(|name| name == verb) => (last_word, sorted(commands())),
            _ => (last_word, sorted(thing_names(cache))),
        },
    };
    let start = typed.len() - stem.len();
    let stem = stem.to_lowercase();
    (start, candidates.into_iter().filter(|word| word.to_lowercase().starts_with(&stem)).collect())
}

fn sorted(words: impl Iterator<Item = String>) -> Vec<String> {
    Vec::from_iter(BTreeSet::from_iter(words))
}

/// Nearest first. `go` takes any word of a name, so `Fighting Pit` is also `Pit`.
fn place_names(cache: &ViewCache, only_whole: bool) -> Vec<String> {
    let names = cache.places.iter().map(|place| words::without_article(&place.name));
    let endings = |name| std::iter::successors(Some(name), |name: &&str| Some(name.split_once(' ')?.1));
    let names = names.flat_map(|name| endings(name).take(if only_whole { 1 } else { usize::MAX }));
    let mut seen = BTreeSet::new();
    names.filter(|&name| seen.insert(name)).map(String::from).collect()
}

/// The words that an order can start with.
fn follower_names(cache: &ViewCache) -> impl Iterator<Item = String> {
    let names =
        cache.followers.iter().filter_map(|follower| words::split(words::without_article(&follower.name)).next());
    names.chain(["all".to_owned()])
}

fn thing_names(cache: &ViewCache) -> impl Iterator<Item = String> {
    let mobiles = cache.crowd.iter().flat_map(|look| [Some(&look.name), look.title.as_ref()]).flatten();
    let carried = cache.carried().into_iter().map(|(_, item)| item);
    let items = cache.ground_items().map(|(item, _)| item).chain(cache.worn()).chain(carried);
    let names = mobiles.map(|name| name.as_str()).chain(items.map(|item| item.name.as_str()));
    let is_distinctive = |word: &String| word.len() > 2 && word != "the" && !word.starts_with(char::is_numeric);
    names.flat_map(words::split).filter(is_distinctive)
}
