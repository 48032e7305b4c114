//! What Tab offers, in both consoles.

use std::collections::BTreeSet;

use liegeward_core::model::words;

use crate::known::Known;

/// The byte where the word being typed starts, and the words that it could become, in order.
pub fn complete(known: &Known, typed: &str) -> (usize, Vec<String>) {
    let line = typed.trim_start();
    let verb = line.split_once(' ').map(|(verb, _)| verb.to_lowercase());
    let commands = || known.commands.iter().flat_map(|command| command.names.iter().cloned());
    let last_word = typed.rsplit([' ', ';']).next().unwrap_or_default();
    let (stem, candidates): (&str, BTreeSet<String>) = match verb.as_deref() {
        None => (line, commands().chain(follower_names(known)).collect()),
        Some("help") => (last_word, commands().chain(known.commands.iter().map(|help| help.topic.clone())).collect()),
        // A place's name may have several words.
        Some("go" | "#go") if !line.to_lowercase().starts_with("go to ") => {
            let place = line.split_once(' ').map_or("", |(_, place)| place.trim_start());
            (place, known.places.iter().map(|place| words::without_article(&place.name).to_owned()).collect())
        }
        Some(verb) if follower_names(known).any(|name| name == verb) => (last_word, commands().collect()),
        Some(_) => (last_word, thing_names(known)),
    };
    let start = typed.len() - stem.len();
    let stem = stem.to_lowercase();
    (start, candidates.into_iter().filter(|word| word.to_lowercase().starts_with(&stem)).collect())
}

/// The words that an order can start with.
fn follower_names(known: &Known) -> impl Iterator<Item = String> {
    let names =
        known.followers.iter().filter_map(|follower| words::split(words::without_article(&follower.name)).next());
    names.chain(["all".to_owned()])
}

fn thing_names(known: &Known) -> BTreeSet<String> {
    let mobiles = known.mobiles().iter().flat_map(|look| [Some(&look.name), look.title.as_ref()]).flatten();
    let carried = known.carried().into_iter().map(|(_, item)| item);
    let items = known.ground_items().map(|(item, _)| item).chain(known.worn()).chain(carried);
    let names = mobiles.map(|name| name.as_str()).chain(items.map(|item| item.name.as_str()));
    let is_distinctive = |word: &String| word.len() > 2 && word != "the" && !word.starts_with(char::is_numeric);
    names.flat_map(words::split).filter(is_distinctive).collect()
}
