//! How well typed words fit the names of a thing.

/// How well typed words fit a name, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameMatch {
    /// It ends in the noun itself: `servant` for a servant.
    Noun,
    /// `servant` for a servant contract.
    Word,
    /// `serv` for a servant.
    Beginning,
}

/// Both are in lower case.
pub fn fit(wanted: &[String], labels: &[String]) -> Option<NameMatch> {
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let own = || labels.iter().flat_map(|label| label.split(is_gap));
    let last = wanted.last()?;
    if wanted.iter().all(|word| own().any(|own| own == word)) {
        let is_noun = labels.iter().any(|label| label.rsplit(is_gap).next() == Some(last));
        Some(if is_noun { NameMatch::Noun } else { NameMatch::Word })
    } else if wanted.iter().all(|word| word.len() > 2 && own().any(|own| own.starts_with(word))) {
        Some(NameMatch::Beginning)
    } else {
        None
    }
}
