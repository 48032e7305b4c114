//! A typed command: its names, its help and the function that runs it.

use std::{str::FromStr, time::Duration};

use crate::{
    model::{MobileId, Power, words},
    protocol::{Failure, Outcome},
    world::World,
};

crate::messages! {
    USAGE("verb-usage") = "Usage: { $usage }";
    NOT_A_NUMBER("verb-not-a-number") = "\"{ $typed }\" is not a number that fits here.";
    NOT_A_FLAG("verb-not-a-flag") = "That is true or false.";
    NOT_A_SPAN("waiting-not-a-span") = "\"{ $text }\" is not a span of time. Write it as 13s, 30m, 2h or 7d.";
    SPAN_TOO_LONG("waiting-too-long") = "That can be { $span } at most.";
}

pub type VerbFn = fn(&mut World, MobileId, VerbInput) -> Outcome;

pub struct Verb {
    /// One word each. Staff commands start with `#`.
    pub names: &'static [&'static str],
    /// `give [N] X to Y`. Forms of it are set apart by ` | `. If a form can be the name alone, no argument is needed.
    pub usage: &'static str,
    pub help: &'static str,
    /// The heading that `help` lists it under.
    pub topic: &'static str,
    pub requires: Requirement,
    /// Where a `Command` does the same as a click, this resolves the names and enqueues it.
    pub run: VerbFn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    Nothing,
    /// A living character.
    Life,
    Power(Power),
    /// A local console.
    Owner,
}

/// A heading of `help`, and what its verbs need unless they say otherwise.
pub struct HelpTopic(&'static str, Requirement);

impl HelpTopic {
    pub const SEE: HelpTopic = HelpTopic("See", Requirement::Nothing);
    pub const MOVE: HelpTopic = HelpTopic("Move", Requirement::Nothing);
    pub const SPEAK: HelpTopic = HelpTopic("Speak", Requirement::Nothing);
    pub const COMPANY: HelpTopic = HelpTopic("Company", Requirement::Nothing);
    pub const ACT: HelpTopic = HelpTopic("Act", Requirement::Nothing);
    pub const HANDLE: HelpTopic = HelpTopic("Handle", Requirement::Life);
    pub const TRADE: HelpTopic = HelpTopic("Trade", Requirement::Life);
    pub const WORK: HelpTopic = HelpTopic("Work", Requirement::Life);
    pub const FIGHT: HelpTopic = HelpTopic("Fight", Requirement::Life);
    pub const MAGIC: HelpTopic = HelpTopic("Magic", Requirement::Life);
    pub const PETS: HelpTopic = HelpTopic("Pets", Requirement::Life);
    pub const STAFF: HelpTopic = HelpTopic("Staff", Requirement::Power(Power::Demigod));

    pub const fn verb(
        self,
        names: &'static [&'static str],
        usage: &'static str,
        help: &'static str,
        run: VerbFn,
    ) -> Verb {
        Verb { names, usage, help, topic: self.0, requires: self.1, run }
    }
}

impl Verb {
    pub const fn requiring(self, requires: Requirement) -> Verb {
        Verb { requires, ..self }
    }

    pub fn needs_argument(&self) -> bool {
        needs_argument(self.usage)
    }
}

/// Whether no form of a usage is the name alone.
pub fn needs_argument(usage: &str) -> bool {
    let is_required = |form: &str| form.split(['[', ']']).step_by(2).flat_map(str::split_whitespace).count() > 1;
    usage.split(" | ").all(is_required)
}

pub fn misused(usage: &str) -> Failure {
    USAGE.with("usage", usage).into()
}

/// What was typed after a verb, cleaned, with single spaces.
#[derive(Clone, Copy)]
pub struct VerbInput<'a> {
    /// The name that the verb was called by, in lower case.
    pub verb: &'a str,
    pub text: &'a str,
    pub usage: &'static str,
}

impl<'a> VerbInput<'a> {
    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn misused(self) -> Failure {
        misused(self.usage)
    }

    fn part(self, text: &'a str) -> VerbInput<'a> {
        VerbInput { text: text.trim(), ..self }
    }

    /// The first word and the rest, which may be empty.
    pub fn first(self) -> Outcome<(VerbInput<'a>, VerbInput<'a>)> {
        let (first, rest) = self.text.split_once(' ').unwrap_or((self.text, ""));
        if first.is_empty() {
            return Err(self.misused());
        }
        Ok((self.part(first), self.part(rest)))
    }

    /// All but the last word, which may be nothing, and the last word.
    pub fn last(self) -> Outcome<(VerbInput<'a>, VerbInput<'a>)> {
        let (rest, last) = self.text.rsplit_once(' ').unwrap_or(("", self.text));
        if last.is_empty() {
            return Err(self.misused());
        }
        Ok((self.part(rest), self.part(last)))
    }

    /// The two sides of the last joining word, such as `to` or `in`.
    pub fn around(self, joints: &[&str]) -> Outcome<(VerbInput<'a>, VerbInput<'a>)> {
        let lower = self.text.to_ascii_lowercase();
        let found = joints.iter().filter_map(|joint| Some((lower.rfind(&format!(" {joint} "))?, joint.len()))).max();
        let (at, length) = found.ok_or_else(|| self.misused())?;
        Ok((self.part(&self.text[..at]), self.part(&self.text[at + length + 2..])))
    }

    /// Without a leading word such as `to` or `at`, if it has one.
    pub fn without(self, leading: &[&str]) -> VerbInput<'a> {
        match self.first() {
            Ok((first, rest)) if !rest.is_empty() && leading.iter().any(|word| first.is(word)) => rest,
            _ => self,
        }
    }

    /// A leading count and the rest. A number with nothing after it is an id, and no count.
    pub fn counted(self) -> Outcome<(Option<u32>, VerbInput<'a>)> {
        let (first, rest) = self.first()?;
        let is_count =
            !rest.is_empty() && first.text.chars().all(|letter| letter.is_ascii_digit() || "-,".contains(letter));
        Ok(if is_count { (Some(first.number::<std::num::NonZeroU32>()?.get()), rest) } else { (None, self) })
    }

    pub fn number<T: FromStr>(self) -> Outcome<T> {
        number(self.text)
    }

    /// A bare number is seconds.
    pub fn span(self, most: Duration) -> Outcome<Duration> {
        let seconds = self.text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        // In lower case, since `M` would be months.
        let span = seconds.or_else(|| words::parse_span(&self.text.to_lowercase()));
        let span = span.ok_or_else(|| NOT_A_SPAN.with("text", self.text))?;
        SPAN_TOO_LONG.with("span", words::span(most)).when(span > most)?;
        Ok(span)
    }
}

/// Takes `1,000` as well as `1000`. A comma anywhere else could be a decimal point, and is refused.
pub fn number<T: FromStr>(text: &str) -> Outcome<T> {
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    text.replace(',', "").parse().ok().filter(|_| in_thousands).ok_or_else(|| NOT_A_NUMBER.with("typed", text).into())
}

pub fn flag(text: &str) -> Outcome<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(NOT_A_FLAG.into()),
    }
}
