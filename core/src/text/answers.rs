//! Reading a typed line as the answer to one field of a form.

use itertools::Itertools;

use super::{prose, shorthand::verb_of};
use crate::{
    model::words,
    protocol::{Field, FieldKind, Outcome, Value},
};

crate::messages! {
    pub GREYED_OUT("answer-greyed-out") = "You cannot choose that just now.";
    NO_SUCH_OPTION("answer-no-such-option") =
        "Answer with a number from 1 to { $most } or the words of a choice, or `cancel`.";
    WHICH("answer-which") = "Do you mean { $choices }?";
    WHICH_NUMBER("answer-which-number") = "That fits choices { $numbers }. Answer with one of those numbers.";
    YES_OR_NO("answer-yes-or-no") = "Answer yes or no, or `cancel`.";
    NOT_A_NUMBER("answer-not-a-number") = "Answer with a whole number from { $least } to { $most }, or `cancel`.";
}

/// A shorter beginning of a word could as well be a command, such as `s`.
const SHORTEST_PREFIX: usize = 3;
const MOST_SPELLED_OUT: usize = 3;
const LONGEST_SLIP: usize = 40;

/// An empty line keeps what the field began with.
pub fn read_value(field: &Field, line: &str) -> Outcome<Value> {
    let line = line.trim();
    field.check(match &field.kind {
        FieldKind::Choice { options } => Value::Choice(choose_or_refuse(options, line)?),
        FieldKind::Ticks { options } => Value::Ticks(tick(options, line)?),
        FieldKind::Tick { initial } if line.is_empty() => Value::Tick(*initial),
        FieldKind::Tick { .. } => Value::Tick(yes_or_no(line).ok_or(YES_OR_NO)?),
        FieldKind::Number { initial: Some(initial), .. } if line.is_empty() => Value::Number(*initial),
        FieldKind::Number { min, max, .. } => {
            Value::Number(line.parse().map_err(|_| NOT_A_NUMBER.with("least", min).with("most", max))?)
        }
        FieldKind::Text { initial, .. } => Value::Text(if line.is_empty() { initial } else { line }.to_owned()),
    })
}

/// `cancel`, `quit` and staff commands are never taken for an answer. In a text of many lines, such as a servant's
/// tasks, a `#` may open a comment, so only the name of a real command counts there.
pub fn gets_past_a_question(line: &str, is_in_many_lines: bool, is_command: impl FnOnce(&str) -> bool) -> bool {
    match verb_of(line) {
        (verb, _) if verb.starts_with('#') => !is_in_many_lines || is_command(&verb),
        (verb, rest) => rest.is_empty() && (verb == "cancel" || verb == "quit"),
    }
}

pub fn yes_or_no(line: &str) -> Option<bool> {
    match line.to_lowercase().as_str() {
        "y" | "yes" | "on" => Some(true),
        "n" | "no" | "off" => Some(false),
        _ => None,
    }
}

fn choose_or_refuse(options: &[String], line: &str) -> Outcome<usize> {
    // Nothing but a choice will do here, so even one letter may single it out.
    let start = line.to_lowercase();
    let is_a_start = !start.is_empty() && start != "no";
    let by_start =
        || options.iter().positions(|it| is_a_start && it.to_lowercase().starts_with(&start)).exactly_one().ok();
    choose(options, line)?.or_else(by_start).ok_or_else(|| NO_SUCH_OPTION.with("most", options.len()).into())
}

/// By number, by all its words, by some of them, or by their beginnings: the first way that finds any.
pub fn choose(options: &[String], line: &str) -> Outcome<Option<usize>> {
    let number = line.trim_end_matches('.').parse::<usize>().ok();
    if let Some(number) = number.filter(|number| (1..=options.len()).contains(number)) {
        return Ok(Some(number - 1));
    }
    let typed: Vec<_> = match line {
        "y" | "Y" => vec!["yes".to_owned()],
        "n" | "N" if options.iter().any(|option| option.eq_ignore_ascii_case("no")) => vec!["no".to_owned()],
        _ => words::split(line).collect(),
    };
    let is_long = |word: &str| word.len() >= SHORTEST_PREFIX;
    type Matcher<'a> = &'a dyn Fn(&[String]) -> bool;
    let matchers: [Matcher; 3] = [
        &|option| option == typed,
        &|option| typed.iter().any(|word| is_long(word)) && typed.iter().all(|word| option.contains(word)),
        &|option| typed.iter().all(|word| is_long(word) && option.iter().any(|whole| whole.starts_with(word))),
    ];
    let numbered = |index: usize| format!("{} ({})", index + 1, options[index]);
    let split: Vec<Vec<_>> = options.iter().map(|option| own_words(option)).collect();
    for fits in matchers.iter().filter(|_| !typed.is_empty()) {
        match &split.iter().positions(|option| fits(option)).collect::<Vec<_>>()[..] {
            [] => {}
            &[only] => return Ok(Some(only)),
            many if many.len() > MOST_SPELLED_OUT => {
                let numbers: Vec<_> = many.iter().map(|index| (index + 1).to_string()).collect();
                return Err(WHICH_NUMBER.with("numbers", prose::all_of(&numbers)).into());
            }
            many => {
                let many: Vec<_> = many.iter().copied().map(numbered).collect();
                return Err(WHICH.with("choices", prose::one_of(&many)).into());
            }
        }
    }
    // A slip of the fingers should not close the question.
    let is_a_slip = |option: &Vec<String>| strsim::osa_distance(&option.join(" "), &typed.join(" ")) == 1;
    if (SHORTEST_PREFIX + 1..LONGEST_SLIP).contains(&line.len())
        && let Some(index) = split.iter().position(is_a_slip)
    {
        return Err(WHICH.with("choices", numbered(index)).into());
    }
    NO_SUCH_OPTION.with("most", options.len()).when(number.is_some()).map(|()| None)
}

/// What is in quotation marks is a player's, and could be worded to catch a command. It counts only if it is all there is.
fn own_words(option: &str) -> Vec<String> {
    let unquoted: Vec<_> = option.split('"').step_by(2).flat_map(words::split).collect();
    if unquoted.is_empty() { words::split(option).collect() } else { unquoted }
}

fn tick(options: &[String], line: &str) -> Outcome<Vec<usize>> {
    match line.to_lowercase().as_str() {
        "" | "none" => return Ok(Vec::new()),
        "all" => return Ok((0..options.len()).collect()),
        _ => {}
    }
    let has_words = line.contains(char::is_alphabetic);
    let parts = line.split(|letter| letter == ',' || (letter == ' ' && !has_words)).map(str::trim);
    parts.filter(|part| !part.is_empty()).map(|part| choose_or_refuse(options, part)).collect()
}
