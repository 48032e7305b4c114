//! Less typing: aliases, `;` chains and `repeat`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{DisplayOptions, Line, Tone, views};
use crate::protocol::Outcome;

crate::messages! {
    TOO_MANY_COMMANDS("typing-too-many-commands") = "One line can make { $most } commands at most.";
    TOO_LONG("typing-too-long-with-alias") = "The alias makes that too long: { $most } characters is the most.";
    HOW_TO_REPEAT("typing-how-to-repeat") = "Say how often and what, as in '`repeat 3 eat apple`'.";
    TOO_MANY_ALIASES("typing-too-many-aliases") = "You can keep { $most } aliases at most.";
    ALIAS_TOO_LONG("typing-alias-too-long") = "An alias can be { $most } characters at most.";
    BAD_NAME("typing-bad-alias-name") = "An alias is named with up to 20 letters and digits, and starts with a letter.";
    RESERVED("typing-reserved-word") = "That word must keep its meaning.";
    NO_SUCH_ALIAS("typing-no-such-alias") = "You have no such alias.";
    ALIAS_MEANS("typing-alias-means") = "`{ $alias }` stands for: `{ $commands }`";
    ALIAS_FORGOTTEN("typing-alias-forgotten") = "The alias is forgotten.";
    NO_ALIASES("typing-no-aliases") = "You have no aliases. Make one like this: `alias af all follow`.";
    COLUMN_ALIAS("typing-column-alias") = "Alias";
    COLUMN_STANDS_FOR("typing-column-stands-for") = "Stands for";
}

/// In characters, as it is typed and with its aliases filled in.
pub const LONGEST_LINE: usize = 4000;
const MOST_COMMANDS: usize = 30;
const MOST_ALIASES: usize = 40;
const LONGEST_ALIAS: usize = 160;
const KEPT_WORDS: [&str; 7] = ["alias", "unalias", "cancel", "halt", "help", "quit", "repeat"];

/// A line that opens with one of these is speech or an emote.
pub const QUOTES: [char; 3] = ['\'', '"', ':'];

/// Whether what follows a verb is the player's own text, semicolons and all.
type TakesText<'a> = &'a dyn Fn(&str) -> bool;

/// The first word in lower case, and the rest.
pub fn verb_of(line: &str) -> (String, &str) {
    let line = line.trim();
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb.to_lowercase(), rest.trim_start())
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Aliases(BTreeMap<String, String>);

impl Aliases {
    pub const PREFERENCE: &str = "aliases";

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The commands that a line stands for. What an alias stands for is not looked up again, so none can loop.
    pub fn expand(&self, line: &str, takes_text: TakesText) -> Outcome<Vec<String>> {
        let ends_in_text = |verb: &str| match self.0.get(verb) {
            Some(meaning) => chain(meaning, takes_text).any(|link| runs_to_the_end(link, takes_text)),
            None => takes_text(verb),
        };
        let (mut commands, mut total) = (Vec::new(), 0_usize);
        for link in chain(line, &ends_in_text) {
            let (times, link) = repetition(link)?;
            let (verb, arguments) = verb_of(link);
            let once =
                self.0.get(&verb).map_or_else(|| vec![link.to_owned()], |meaning| fill(meaning, arguments, takes_text));
            TOO_LONG.with("most", LONGEST_LINE).when(once.iter().any(|it| it.chars().nth(LONGEST_LINE).is_some()))?;
            // An alias that stands for nothing counts too, or it could be repeated without end.
            total = once.len().max(1).saturating_mul(times).saturating_add(total);
            TOO_MANY_COMMANDS.with("most", MOST_COMMANDS).when(total > MOST_COMMANDS)?;
            commands.extend(std::iter::repeat_n(once, times).flatten());
        }
        Ok(commands)
    }

    /// Takes `NAME COMMANDS`, or only a name to show.
    pub fn define(&mut self, definition: &str) -> Outcome<Line> {
        let (name, meaning) = verb_of(definition);
        if !meaning.is_empty() {
            let is_a_word = name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
            BAD_NAME.unless(is_a_word && name.len() <= 20)?;
            RESERVED.when(KEPT_WORDS.contains(&name.as_str()))?;
            ALIAS_TOO_LONG.with("most", LONGEST_ALIAS).when(meaning.len() > LONGEST_ALIAS)?;
            TOO_MANY_ALIASES.with("most", MOST_ALIASES).when(self.0.len() >= MOST_ALIASES && !self.contains(&name))?;
            self.0.insert(name.clone(), meaning.to_owned());
        }
        let meaning = self.0.get(&name).ok_or(NO_SUCH_ALIAS)?;
        Ok(Line::worded(Tone::Plain, ALIAS_MEANS.with("alias", &name).with("commands", meaning)))
    }

    pub fn remove(&mut self, name: &str) -> Outcome<Line> {
        self.0.remove(&name.to_lowercase()).ok_or(NO_SUCH_ALIAS)?;
        Ok(Line::new(Tone::Notice, ALIAS_FORGOTTEN))
    }

    pub fn list(&self, style: &DisplayOptions) -> Vec<Line> {
        if self.0.is_empty() {
            return vec![Line::quoting(Tone::Plain, NO_ALIASES)];
        }
        let rows = self.0.iter().map(|(name, meaning)| vec![name.clone(), meaning.clone()]);
        views::table(&[COLUMN_ALIAS, COLUMN_STANDS_FOR].map(String::from), rows.collect(), style)
    }
}

fn repetition(link: &str) -> Outcome<(usize, &str)> {
    let (verb, rest) = verb_of(link);
    if verb != "repeat" {
        return Ok((1, link));
    }
    let (times, command) = verb_of(rest);
    times
        .parse()
        .ok()
        .filter(|&times| times > 0 && !command.is_empty())
        .map(|times| (times, command))
        .ok_or(HOW_TO_REPEAT.into())
}

/// Splits at semicolons, up to the first command whose text runs to the end of the line. It reads no further than it is
/// asked to.
fn chain<'a>(line: &'a str, takes_text: TakesText<'a>) -> impl Iterator<Item = &'a str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter: char| letter == ';' || letter.is_whitespace());
        let (link, after) = match rest.split_once(';') {
            Some((link, after)) if !runs_to_the_end(link, takes_text) => (link, after),
            _ => (rest, ""),
        };
        rest = after;
        (!link.is_empty()).then_some(link.trim_end())
    })
}

fn runs_to_the_end(link: &str, takes_text: TakesText) -> bool {
    let (verb, _) = verb_of(repetition(link).map_or(link, |(_, command)| command));
    verb.starts_with(QUOTES) || takes_text(&verb)
}

/// The arguments take the place of each `$*`, or else go at the end.
fn fill(meaning: &str, arguments: &str, takes_text: TakesText) -> Vec<String> {
    let mut commands: Vec<_> = chain(meaning, takes_text).map(|link| link.replace("$*", arguments)).collect();
    if let Some(last) = commands.last_mut().filter(|_| !meaning.contains("$*") && !arguments.is_empty()) {
        *last = format!("{last} {arguments}");
    }
    commands
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(definitions: &[&str], line: &str) -> Vec<String> {
        let mut aliases = Aliases::default();
        for definition in definitions {
            aliases.define(definition).unwrap();
        }
        aliases.expand(line, &|verb| ["say", "chat", "#lua"].contains(&verb)).unwrap()
    }

    #[test]
    fn a_chain_never_splits_speech_or_code() {
        assert_eq!(expand(&[], "n; look ;;SAY wait; what?"), ["n", "look", "SAY wait; what?"]);
        assert_eq!(expand(&[], "#lua a = 1; return a"), ["#lua a = 1; return a"]);
        assert_eq!(expand(&["c chat"], "c one; two"), ["chat one; two"]);
    }

    #[test]
    fn an_alias_takes_arguments_and_cannot_loop() {
        assert_eq!(expand(&["t lore $*;tame $*"], "t grey wolf"), ["lore grey wolf", "tame grey wolf"]);
        assert_eq!(expand(&["look status;look"], "repeat 2 look me"), ["status", "look me", "status", "look me"]);
    }

    #[test]
    fn a_line_makes_only_so_many_commands() {
        let refusal = Aliases::default().expand("repeat 18446744073709551615 look", &|_| false).unwrap_err();
        assert_eq!(refusal.to_string(), "One line can make 30 commands at most.");
    }
}
