//! Game words. The core finds them in English text, and a UO client's ids add the other languages.

use itertools::Itertools;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::{model::words, world::PlayerSpeech};

/// Numbered as UO clients number them. Orders to pets have a matcher of their own, since they involve names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum Keyword {
    Withdraw = 0x00,
    Balance = 0x01,
    Bank = 0x02,
    Guards = 0x07,
    Stable = 0x08,
    Claim = 0x09,
    Servant = 0x0C,
    Greeting = 0x3B,
    VendorBuy = 0x3C,
    Train = 0x6C,
    VendorSell = 0x14D,
    Hire = 0x162,
    NamedBuy = 0x171,
    NamedSell = 0x177,
}

impl Keyword {
    fn phrases(self) -> &'static [&'static str] {
        match self {
            Keyword::Withdraw => &["withdraw"],
            Keyword::Balance => &["balance"],
            Keyword::Bank => &["bank"],
            Keyword::Guards => &["guards"],
            Keyword::Stable => &["stable"],
            Keyword::Claim => &["claim"],
            Keyword::Servant => &["servant"],
            Keyword::Greeting => &["hail", "hello", "hi", "greetings", "good day", "well met"],
            Keyword::VendorBuy => &["vendor buy"],
            Keyword::Train => &["train", "teach"],
            Keyword::VendorSell => &["vendor sell"],
            Keyword::Hire => &["hire"],
            Keyword::NamedBuy => &["buy"],
            Keyword::NamedSell => &["sell"],
        }
    }

    pub fn is_in(self, said: &PlayerSpeech) -> bool {
        said.keywords.contains(&(self as u16))
    }
}

pub(super) fn found_in(text: &str) -> Vec<u16> {
    let spaced = format!(" {} ", words::split(text).join(" "));
    let said = |phrase: &&str| {
        spaced
            .match_indices(phrase)
            .any(|(at, _)| spaced[..at].ends_with(' ') && spaced[at + phrase.len()..].starts_with(' '))
    };
    Keyword::iter().filter(|keyword| keyword.phrases().iter().any(said)).map(|keyword| keyword as u16).collect()
}

/// Whether a typed line is a game word and nothing more.
pub(super) fn is_game_word(line: &str) -> bool {
    let line = words::split(line).join(" ");
    Keyword::iter().any(|keyword| keyword.phrases().contains(&line.as_str()))
}
