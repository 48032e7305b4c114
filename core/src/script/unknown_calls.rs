//! Finds calls such as `npc.sya(..)` by reading a script, since they would fail only when their line runs.

use std::ops::Range;

use mlua::{Table, Value};

use super::runtime::Runtime;
use crate::{
    content::{ContentError, ContentFile},
    model::words,
};

pub(super) fn in_script(runtime: &Runtime, modules: &[&str], script: &ContentFile) -> Vec<ContentError> {
    let (text, names) = (&*script.text, names(&script.text));
    let is_field = |name: &Range<usize>| text[..name.start].trim_end().ends_with(['.', ':']);
    let mut faults = Vec::new();
    for &module in modules {
        let uses = || names.iter().enumerate().filter(|&(_, name)| &text[name.clone()] == module && !is_field(name));
        // Anywhere else but before a dot, the name may be that of a variable of the script's own.
        if uses().any(|(_, name)| !text[name.end..].starts_with('.')) {
            continue;
        }
        let Ok(functions) = runtime.lua.globals().get::<Table>(module) else { continue };
        let known: Vec<String> = functions.pairs::<String, Value>().flatten().map(|(name, _)| name).collect();
        for span in uses().filter_map(|(index, _)| names.get(index + 1)) {
            let name = &text[span.clone()];
            if text[span.end..].starts_with('(') && !known.iter().any(|function| function == name) {
                let near = words::nearest(name, known.iter().map(String::as_str));
                let hint = near.map(|near| format!("; did you mean `{module}.{near}`?")).unwrap_or_default();
                faults.push(script.error(span.clone(), format!("there is no function `{module}.{name}`{hint}")));
            }
        }
    }
    faults
}

/// Each name that is outside the comments and strings.
fn names(text: &str) -> Vec<Range<usize>> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut names, mut at) = (Vec::new(), 0);
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = if is_in_name(letter) {
            let length = rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len());
            names.push(at..at + length);
            length
        } else if let Some(comment) = rest.strip_prefix("--") {
            2 + long_bracket_length(comment).or_else(|| comment.find('\n')).unwrap_or(comment.len())
        } else if matches!(letter, '"' | '\'' | '`') {
            string_length(rest, letter)
        } else {
            long_bracket_length(rest).unwrap_or(letter.len_utf8())
        };
        at += length;
    }
    names
}

/// Of `[[..]]` or `[==[..]==]`, if the text starts with one.
fn long_bracket_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let level = inside.len() - inside.trim_start_matches('=').len();
    inside[level..].strip_prefix('[')?;
    let closing = format!("]{}]", &inside[..level]);
    Some(text.find(&closing).map_or(text.len(), |at| at + closing.len()))
}

fn string_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote {
            return at + 1;
        }
    }
    text.len()
}
