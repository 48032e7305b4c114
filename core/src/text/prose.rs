//! Names, crowds and whereabouts, in words.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Line, Tone};
pub use crate::rules::naming::whereabouts;
use crate::{
    model::{Gold, MobileId, Notoriety, words},
    protocol::{ItemLook, Message, MobileLook, MobileRole},
};

crate::messages! {
    ANOTHER("text-another") = "another { $noun }";
    SEVERAL("text-several") = "{ $number } { $nouns }";
    SEVERAL_MORE("text-several-more") = "{ $number } more { $nouns }";
    SEVERAL_OF_A_NAME("text-several-of-a-name") = "{ $name } (x{ $count })";
    NUMBER_IN_WORDS("text-number-in-words") = "{ $count ->
        [2] two
        [3] three
        [4] four
        [5] five
        [6] six
        [7] seven
        [8] eight
        [9] nine
        [10] ten
        [11] eleven
        [12] twelve
        *[other] { $count }
    }";
    GOLD_FROM_BANK("text-gold-from-bank") = "{ $gold } gold from the bank";
    NO_GOODS("text-no-goods") = "nothing";
}

/// `a, b and c`.
pub fn all_of(parts: &[String]) -> String {
    words::listed(parts, "and")
}

/// `a, b or c`.
pub fn one_of(parts: &[String]) -> String {
    words::listed(parts, "or")
}

/// `Aldo the fighter`, `a horse`.
pub fn full_name(look: &MobileLook) -> String {
    match &look.title {
        Some(title) if title.starts_with('[') || title.starts_with("the ") || title.starts_with("of ") => {
            format!("{} {title}", look.name)
        }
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
    matches!(look.relation, MobileRole::Follower { owner: own, .. } if own == owner)
}

pub fn tone_of(look: &MobileLook, reader: MobileId) -> Tone {
    match look {
        _ if look.pose.id == reader || follows(look, reader) => Tone::Friend,
        _ if look.pose.notoriety == Notoriety::Ally => Tone::Friend,
        _ if is_hostile(look) => Tone::Danger,
        _ => Tone::Name,
    }
}

fn kind_of(name: &str) -> Option<&str> {
    name.strip_prefix("a ").or_else(|| name.strip_prefix("an "))
}

fn another(name: &str) -> String {
    kind_of(name).map_or_else(|| name.to_owned(), |noun| ANOTHER.with("noun", noun).into())
}

/// `a horse` and 3 give `three horses`.
pub fn several(name: &str, count: usize) -> String {
    if count < 2 { name.to_owned() } else { counted(SEVERAL, name, count) }
}

/// Like [`several`], for a kind that has been named already: `another horse`, `three more horses`.
pub fn several_more(name: &str, count: usize) -> String {
    if count < 2 { another(name) } else { counted(SEVERAL_MORE, name, count) }
}

fn counted(wording: Message, name: &str, count: usize) -> String {
    let Some(noun) = kind_of(name) else {
        return SEVERAL_OF_A_NAME.with("name", name).with("count", count).into();
    };
    let number = NUMBER_IN_WORDS.with("count", count);
    wording.with("number", number).with("nouns", words::plural(noun)).into()
}

/// `a, b and c`.
pub fn listed(mut parts: Vec<Line>) -> Line {
    let Some(last) = parts.pop() else { return Line::default() };
    match parts.into_iter().reduce(|list, part| list.and(Tone::Plain, ", ").then(part)) {
        Some(others) => Line::filled(Tone::Plain, words::ALL_OF, [("others", others), ("last", last)]),
        None => last,
    }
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
    let gold = (gold > Gold(0)).then(|| GOLD_FROM_BANK.with("gold", gold).to_string());
    goods.iter().map(|item| item.name.clone()).chain(gold).collect()
}

/// `an apple and two torches`, or `nothing`.
pub fn goods<'a>(names: impl IntoIterator<Item = &'a str>) -> Line {
    let parts: Vec<_> =
        tally(names).into_iter().map(|(name, count)| Line::new(Tone::Item, several(name, count))).collect();
    if parts.is_empty() { Line::plain(NO_GOODS) } else { listed(parts) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_things_are_counted_in_words() {
        let names = ["a torch", "an apple", "a torch", "24 gold coins", "24 gold coins"];
        assert_eq!(goods(names).to_string(), "two torches, an apple and 24 gold coins (x2)");
        assert_eq!(several_more("an ox", 1), "another ox");
        assert_eq!(several_more("a horse", 2), "two more horses");
        assert_eq!(several("a grey wolf", 13), "13 grey wolves");
    }
}
