//! Small pieces of English, and the cleaning of what players type.

mod passwords;
mod wounds;

use std::time::Duration;

use itertools::Itertools;
pub use passwords::hide_passwords;
pub use wounds::{WoundLevel, wounds};

crate::messages! {
    pub ALL_OF("list-and") = "{ $others } and { $last }";
    ONE_OF("list-or") = "{ $others } or { $last }";
    DAYS("span-days") = "{ $count }d";
    HOURS("span-hours") = "{ $count }h";
    MINUTES("span-minutes") = "{ $count }m";
    SECONDS("span-seconds") = "{ $count }s";
}

/// An account's name is the longest: 30 letters make this many words.
pub const MOST_WORDS_IN_A_NAME: usize = 15;

/// One line with single spaces, and nothing that a terminal or a log would act on.
pub fn clean_line(text: &str) -> String {
    let words = text.split_whitespace().map(|word| word.replace(is_unprintable, ""));
    words.filter(|word| !word.is_empty()).join(" ")
}

/// Like [`clean_line`], but keeps line breaks and spacing.
pub fn clean_text(text: &str) -> String {
    text.lines().map(printable).join("\n").trim().to_owned()
}

/// One line of what [`clean_text`] keeps.
pub fn printable(line: &str) -> String {
    line.replace('\t', " ").replace(is_unprintable, "")
}

/// Control codes, marks that reorder or break text, and what is drawn as a blank or not at all, with which a line could
/// be padded until its end looked like a line of the game's. The joiners stay, since some scripts need them.
fn is_unprintable(letter: char) -> bool {
    let reorders = matches!(letter, '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}');
    let is_blank = matches!(letter, '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}');
    let is_invisible = matches!(letter, '\u{AD}' | '\u{180E}' | '\u{200B}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}');
    letter.is_control() || reorders || is_blank || is_invisible
}

/// The same for names that a reader could take for one another: `Mara`, `MARA_`, `Märä`, and `Мага` in Cyrillic.
/// `I` is drawn as `l` is, so `i` counts as `l` here too; `could_pass_for` tells those two apart.
pub fn likeness(name: &str) -> String {
    as_drawn(name).replace('i', "l")
}

/// Whether two names are drawn alike, as `BiII` and `Bill` are, or would be in lower case. `Eli` and `Ell` are not.
pub fn could_pass_for(name: &str, other: &str) -> bool {
    as_drawn(name) == as_drawn(other) || as_drawn(&name.to_lowercase()) == as_drawn(&other.to_lowercase())
}

fn as_drawn(name: &str) -> String {
    // Twice, since a letter's two cases have different look-alikes.
    let lower_case = unicode_security::skeleton(name).collect::<String>().to_lowercase();
    unicode_security::skeleton(&lower_case).filter(|letter| letter.is_alphanumeric()).collect()
}

/// The start of a text on one line, for a list.
pub fn opening(text: &str, most_chars: usize) -> String {
    let line = clean_line(text);
    match line.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

/// Marks each line of a player's text, so that none passes for the game's.
pub fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}")).join("\n")
}

/// The words of a text in lower case, without punctuation.
pub fn split(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Each way to read a line as a name and what follows it, the shortest name first. The last may be the whole line.
/// Only so many words are tried, so that a long line costs no more than a short one.
pub fn cuts(line: &str) -> Vec<(&str, &str)> {
    let word_ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    word_ends.take(MOST_WORDS_IN_A_NAME).map(|end| (&line[..end], line[end..].trim_start())).collect()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

pub fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'é', 'i', 'o', 'u']) && !noun.starts_with("uni");
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

pub fn without_article(name: &str) -> &str {
    ["a ", "an ", "the ", "some "].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(name)
}

/// `a horse` becomes `the horse`; `Bess` stays `Bess`.
pub fn definite(name: &str) -> String {
    let noun = without_article(name);
    if noun.len() == name.len() { name.to_owned() } else { format!("the {noun}") }
}

/// The regular plural. In `loaf of bread` the first part takes it.
pub fn plural(noun: &str) -> String {
    if let Some((head, rest)) = noun.split_once(" of ") {
        return format!("{} of {rest}", plural(head));
    }
    let ends = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    match noun {
        _ if ends(&["sheep", "fish", "deer"]) => noun.to_owned(),
        _ if ends(&["lf", "oaf", "eaf", "ief"]) => format!("{}ves", &noun[..noun.len() - 1]),
        _ if ends(&["knife", "wife"]) => format!("{}ves", &noun[..noun.len() - 2]),
        _ if ends(&["man"]) && !ends(&["aman", "human", "talisman"]) => format!("{}en", &noun[..noun.len() - 2]),
        _ if ends(&["s", "x", "ch", "sh"]) => format!("{noun}es"),
        _ if ends(&["y"]) && !ends(&["ay", "ey", "oy"]) => format!("{}ies", &noun[..noun.len() - 1]),
        _ => format!("{noun}s"),
    }
}

/// `1 day`, `3 days`.
pub fn counted(count: u64, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// `a, b and c`, or with the conjunction `or`, `a, b or c`.
pub fn listed(parts: &[String], conjunction: &str) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => {
            let list = if conjunction == "or" { ONE_OF } else { ALL_OF };
            list.with("others", others.join(", ")).with("last", last).to_string()
        }
    }
}

/// A span in its two largest units: `6d 23h`.
pub fn span(duration: Duration) -> String {
    let seconds = duration.as_secs();
    if seconds == 0 {
        return SECONDS.with("count", 0).to_string();
    }
    let parts =
        [(seconds / 86_400, DAYS), (seconds / 3600 % 24, HOURS), (seconds / 60 % 60, MINUTES), (seconds % 60, SECONDS)];
    let largest = parts.into_iter().skip_while(|&(count, _)| count == 0).take(2).filter(|&(count, _)| count > 0);
    largest.map(|(count, unit)| unit.with("count", count)).join(" ")
}

/// Reads `90s` or `1h 30m`. Each part is read alone, since `humantime` panics on a sum just past the longest span.
pub fn parse_span(text: &str) -> Option<Duration> {
    let (mut total, mut rest) = (Duration::ZERO, text);
    loop {
        let unit = rest.find(char::is_alphabetic).unwrap_or(rest.len());
        let end = rest[unit..].find(|letter: char| letter.is_ascii_digit()).map_or(rest.len(), |at| unit + at);
        total = total.checked_add(humantime::parse_duration(&rest[..end]).ok()?)?;
        rest = &rest[end..];
        if rest.is_empty() {
            return Some(total);
        }
    }
}

/// The candidate most like a mistyped word, if any is close. An id that has the word as a part is: `iron_ingot`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(40).collect();
    let likeness = |candidate: &str| {
        let is_part = candidate.split('_').any(|part| part == word);
        strsim::jaro_winkler(&word, candidate) + f64::from(is_part)
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.filter(|&(likeness, _)| likeness > 0.85).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cleaned_line_carries_no_escape_or_line_break() {
        assert_eq!(clean_line("\u{FEFF} hail \x1b[2J\r\n\u{202E} friend\0 "), "hail [2J friend");
    }

    #[test]
    fn a_guess_is_a_near_miss_or_an_id_with_the_word_in_it() {
        let guesses =
            ["hrose", "chest", "smile"].map(|word| nearest(word, ["horse", "cheese", "wooden_chest", "milk"]));
        assert_eq!(guesses, [Some("horse"), Some("wooden_chest"), None]);
    }

    #[test]
    fn plurals_follow_english() {
        let plurals = ["grey wolf", "sheep", "loaf of bread", "torch", "berry", "key", "knife"].map(plural);
        assert_eq!(plurals, ["grey wolves", "sheep", "loaves of bread", "torches", "berries", "keys", "knives"]);
    }

    #[test]
    fn a_span_keeps_its_two_largest_units() {
        assert_eq!(
            [0, 59, 3600, 604_799].map(|seconds| span(Duration::from_secs(seconds))),
            ["0s", "59s", "1h", "6d 23h"]
        );
    }
}
