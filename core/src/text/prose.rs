//! Names, crowds and whereabouts, as a storyteller would put them.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Line, Tone};
pub use crate::{model::words::wounds, rules::naming::whereabouts};
use crate::{
    model::{Gold, MobileId, Notoriety, words},
    protocol::{ItemLook, MobileLook, Relation},
};

/// `Aldo the fighter`, `a horse`.
pub fn full_name(look: &MobileLook) -> String {
    match &look.title {
        Some(title) if title.starts_with("the ") || title.starts_with("of ") => format!("{} {title}", look.name),
        Some(title) => format!("{} ({title})", look.name),
        None => look.name.to_string(),
    }
}

/// To open a sentence: `The horse`, `Bess`.
pub fn subject(name: &str) -> String {
    words::capitalised(&words::definite(name))
}

pub fn is_hostile(look: &MobileLook) -> bool {
    matches!(look.pose.notoriety, Notoriety::Enemy | Notoriety::Murderer)
}

pub fn follows(look: &MobileLook, owner: MobileId) -> bool {
    matches!(look.relation, Relation::Follower { owner: own, .. } if own == owner)
}

pub fn tone_of(look: &MobileLook, reader: MobileId) -> Tone {
    match look {
        _ if look.pose.id == reader || follows(look, reader) => Tone::Friend,
        _ if is_hostile(look) => Tone::Danger,
        _ => Tone::Name,
    }
}

fn kind_of(name: &str) -> Option<&str> {
    name.strip_prefix("a ").or_else(|| name.strip_prefix("an "))
}

pub fn another(name: &str) -> String {
    kind_of(name).map_or_else(|| name.to_owned(), |noun| format!("another {noun}"))
}

/// `a horse` and 3 give `three horses`; `another horse` and 3, `three more horses`.
pub fn several(name: &str, count: usize) -> String {
    const NUMBERS: [&str; 11] =
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let Some(index) = count.checked_sub(2) else { return name.to_owned() };
    let more = name.strip_prefix("another ").map(|noun| format!("more {noun}"));
    match more.as_deref().or_else(|| kind_of(name)).map(words::plural) {
        Some(nouns) => {
            NUMBERS.get(index).map_or_else(|| format!("{count} {nouns}"), |number| format!("{number} {nouns}"))
        }
        None => format!("{name} (x{count})"),
    }
}

/// `a, b and c`.
pub fn listed(parts: Vec<Line>) -> Line {
    let last = parts.len().saturating_sub(1);
    parts.into_iter().enumerate().fold(Line::default(), |list, (index, part)| match index {
        0 => part,
        _ if index == last => list.and(Tone::Plain, " and ").then(part),
        _ => list.and(Tone::Plain, ", ").then(part),
    })
}

/// Equal things counted together, in the order in which each first came.
pub fn tally<T: Clone + Eq + Hash>(things: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let (mut counts, mut places) = (Vec::new(), FxHashMap::default());
    for thing in things {
        let place = *places.entry(thing).or_insert_with_key(|thing| {
            counts.push((thing.clone(), 0));
            counts.len() - 1
        });
        counts[place].1 += 1;
    }
    counts
}

/// One side of a trade.
pub fn offered(goods: &[ItemLook], gold: Gold) -> Vec<String> {
    let gold = (gold > Gold(0)).then(|| format!("{gold} gold from the bank"));
    goods.iter().map(|item| item.name.clone()).chain(gold).collect()
}

/// `an apple and two torches`, or `nothing`.
pub fn goods<'a>(names: impl IntoIterator<Item = &'a str>) -> Line {
    let parts: Vec<_> =
        tally(names).into_iter().map(|(name, count)| Line::new(Tone::Item, several(name, count))).collect();
    if parts.is_empty() { Line::plain("nothing") } else { listed(parts) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_things_are_counted_in_words() {
        let names = ["a torch", "an apple", "a torch", "24 gold coins", "24 gold coins"];
        assert_eq!(goods(names).to_string(), "two torches, an apple and 24 gold coins (x2)");
        assert_eq!(several(&another("an ox"), 1), "another ox");
        assert_eq!(several(&another("a horse"), 2), "two more horses");
        assert_eq!(several("a grey wolf", 13), "13 grey wolves");
    }
}
