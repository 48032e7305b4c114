//! The wording of every message: the built-in English, under a shard's Fluent files.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::{Arc, LazyLock},
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use itertools::Itertools;
use smol_str::SmolStr;
use unic_langid::LanguageIdentifier;

use super::{Text, built_in_definitions, text::COMMAND_MARK};

/// A larger number would not survive Fluent's floating point.
const MAX_PLURAL_DIGITS: usize = 15;

static ENGLISH: LazyLock<Arc<FluentResource>> = LazyLock::new(|| {
    let source = built_in_definitions().iter().join("");
    parse(&source)
        .unwrap_or_else(|error| panic!("a built-in message is broken: {error:?}: {}", &source[error.span.clone()]))
});

static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::new("en".parse().unwrap_or_default())));

thread_local! {
    /// A world lives on one thread, so its catalog is that thread's, and no rule has to pass it on.
    static CURRENT: RefCell<Arc<Catalog>> = RefCell::new(BUILT_IN.clone());
}

pub struct Catalog {
    bundle: FluentBundle<Arc<FluentResource>>,
    /// The arguments of each message that a file defines, in the order of its first wording.
    added: BTreeMap<String, Vec<String>>,
}

/// A fault in a Fluent file.
#[derive(Debug)]
pub struct CatalogError {
    pub span: Range<usize>,
    pub cause: String,
}

impl Catalog {
    /// The built-in English. The language decides which numbers take which plural.
    pub fn new(language: LanguageIdentifier) -> Catalog {
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // The marks that isolate an argument show as junk in a terminal and in a UO client.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(ENGLISH.clone());
        Catalog { bundle, added: BTreeMap::new() }
    }

    /// Lays a Fluent file over the messages so far. Returns the ids in it that are new.
    pub fn add_file(&mut self, source: &str) -> Result<Vec<String>, CatalogError> {
        let resource = parse(source)?;
        let mut new_ids = Vec::new();
        let mut seen = BTreeSet::new();
        for entry in resource.entries() {
            let Entry::Message(message) = entry else { continue };
            let id = message.id.name;
            let error = |cause| CatalogError { span: span_of_id(source, id), cause };
            let wording = message.value.as_ref().ok_or_else(|| error(format!("the message {id} has no words")))?;
            if !seen.insert(id) {
                return Err(error(format!("this file words the message {id} twice")));
            }
            let used = variables(wording);
            let given = self.arguments_of(id).unwrap_or_else(|| {
                new_ids.push(id.to_owned());
                used.clone()
            });
            if let Some(unknown) = used.iter().find(|name| !given.contains(name)) {
                let choices = if given.is_empty() { "none".to_owned() } else { format!("${}", given.join(", $")) };
                return Err(error(format!("the message {id} has no argument ${unknown}; it has {choices}")));
            }
            self.added.insert(id.to_owned(), given);
        }
        self.bundle.add_resource_overriding(resource.clone());
        for id in seen {
            self.check(id).map_err(|cause| CatalogError { span: span_of_id(source, id), cause })?;
        }
        Ok(new_ids)
    }

    /// Words a message once, to find what parses but cannot be said, such as a reference to nothing.
    pub fn check(&self, id: &str) -> Result<(), String> {
        let message = self.bundle.get_message(id).ok_or_else(|| format!("there is no message {id}"))?;
        let pattern = message.value().ok_or_else(|| format!("the message {id} has no words"))?;
        let values: FluentArgs = self.arguments_of(id).unwrap_or_default().into_iter().map(|name| (name, 1)).collect();
        let mut errors = Vec::new();
        let words = self.bundle.format_pattern(pattern, Some(&values), &mut errors);
        if let Some(error) = errors.first() {
            return Err(format!("the message {id} cannot be worded: {error}"));
        }
        if words.matches(COMMAND_MARK).count() % 2 == 1 {
            return Err(format!("the message {id} opens a command with a backtick, and does not close it"));
        }
        for attribute in message.attributes() {
            let value = self.bundle.format_pattern(attribute.value(), None, &mut errors);
            if attribute.id() != "cliloc" || value.parse::<u32>().is_err() {
                return Err(format!("the message {id} may have only the attribute .cliloc, which is a number"));
            }
        }
        Ok(())
    }

    /// The names that must be given to word that message. `None` if there is no such message.
    pub fn arguments_of(&self, id: &str) -> Option<Vec<String>> {
        match self.added.get(id) {
            Some(names) => Some(names.clone()),
            None => Some(variables(self.bundle.get_message(id)?.value()?)),
        }
    }

    /// Words every message on this thread from now on.
    pub fn install(self: &Arc<Catalog>) {
        CURRENT.set(self.clone());
    }

    pub fn with_current<T>(read: impl FnOnce(&Catalog) -> T) -> T {
        CURRENT.with_borrow(|catalog| read(catalog))
    }

    pub(super) fn word(&self, id: &SmolStr, arguments: &[(SmolStr, SmolStr)]) -> Text {
        let message = self.bundle.get_message(id);
        let Some((pattern, message)) = message.and_then(|message| Some((message.value()?, message))) else {
            tracing::error!("there is no message {id}");
            return Text::plain(id.as_str());
        };
        let values: FluentArgs = arguments.iter().map(|(name, value)| (name.as_str(), fluent_value(value))).collect();
        let mut errors = Vec::new();
        let mut words = self.bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        if !errors.is_empty() {
            tracing::error!("the message {id} cannot be worded: {errors:?}");
            debug_assert!(self.added.contains_key(id.as_str()), "the message {id} cannot be worded: {errors:?}");
        }
        if is_sentence_that_opens_with_an_argument(pattern) {
            capitalise(&mut words);
        }

        let mut text = Text::from_marked(&words, COMMAND_MARK);
        text.id = Some(id.clone());
        let cliloc = message.get_attribute("cliloc").map(|attribute| attribute.value());
        match cliloc.and_then(|number| self.bundle.format_pattern(number, None, &mut errors).parse().ok()) {
            Some(number) => text.with_cliloc(number, self.cliloc_arguments(id, arguments)),
            None => text,
        }
    }

    /// A cliloc takes its arguments in the order of the English.
    fn cliloc_arguments(&self, id: &str, arguments: &[(SmolStr, SmolStr)]) -> Vec<String> {
        if arguments.is_empty() {
            return Vec::new();
        }
        let value_of =
            |name: String| arguments.iter().find(|(own, _)| *own == name).map(|(_, value)| value.to_string());
        self.arguments_of(id).unwrap_or_default().into_iter().filter_map(value_of).collect()
    }
}

fn parse(source: &str) -> Result<Arc<FluentResource>, CatalogError> {
    let marked = source.replace('`', &COMMAND_MARK.to_string());
    FluentResource::try_new(marked).map(Arc::new).map_err(|(_, errors)| match errors.into_iter().next() {
        Some(first) => CatalogError { span: first.slice.unwrap_or(first.pos), cause: first.kind.to_string() },
        None => CatalogError { span: 0..0, cause: "this is not a Fluent file".to_owned() },
    })
}

fn span_of_id(source: &str, id: &str) -> Range<usize> {
    let starts_entry = |&(at, _): &(usize, &str)| {
        (at == 0 || source[..at].ends_with('\n')) && source[at + id.len()..].trim_start().starts_with('=')
    };
    source.match_indices(id).filter(starts_entry).last().map_or(0..0, |(at, _)| at..at + id.len())
}

/// A number only if it prints the same again, so that a player's `007` stays text.
fn fluent_value(value: &str) -> FluentValue<'_> {
    match value.parse::<i64>() {
        Ok(number) if value.len() <= MAX_PLURAL_DIGITS && number.to_string() == value => number.into(),
        _ => value.into(),
    }
}

/// In the order that they first appear.
fn variables(pattern: &Pattern<&str>) -> Vec<String> {
    let mut names = Vec::new();
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { .. } => {}
            PatternElement::Placeable { expression: Expression::Inline(inline) } => names.extend(variable(inline)),
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                names.extend(variable(selector));
                names.extend(variants.iter().flat_map(|variant| variables(&variant.value)));
            }
        }
    }
    names.into_iter().unique().collect()
}

fn variable(expression: &InlineExpression<&str>) -> Option<String> {
    match expression {
        InlineExpression::VariableReference { id } => Some(id.name.to_owned()),
        _ => None,
    }
}

/// Such a message gets a capital. A phrase for the middle of a sentence is told apart by having no punctuation.
fn is_sentence_that_opens_with_an_argument(pattern: &Pattern<&str>) -> bool {
    let is_punctuated = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => value.contains(['.', '!', '?', ':']),
        PatternElement::Placeable { .. } => false,
    };
    matches!(pattern.elements.first(), Some(PatternElement::Placeable { .. }))
        && pattern.elements.iter().any(is_punctuated)
}

fn capitalise(words: &mut String) {
    if let Some(first) = words.chars().next() {
        words.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
    }
}
