//! Matches what a player typed against a script command's usage, such as `paint PET [with] DYE`.
//!
//! A word in capitals is a slot, and any other must be typed as it stands.

/// Of a slot that has anything after it. This bounds the ways in which a line can be parted.
const MAX_SLOT_WORDS: usize = 6;
const MAX_SLOTS: usize = 4;
const MAX_OPTIONAL_PARTS: usize = 3;
const MAX_FORMS: usize = 8;

/// Every way to type the command, without its name and with no optional parts left.
pub(super) struct Usage(Vec<Vec<String>>);

/// Each slot with the words in it.
pub(super) type FilledSlots = Vec<(String, String)>;

fn is_slot(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_uppercase()) && !word.contains(char::is_lowercase)
}

impl Usage {
    pub fn read(text: &str) -> Result<Usage, String> {
        let mut ways = Vec::new();
        for (index, form) in text.split(" | ").enumerate() {
            if index >= MAX_FORMS {
                return Err(format!("it may have {MAX_FORMS} forms"));
            }
            ways.extend(ways_of(form.split_once(' ').map_or("", |(_, rest)| rest))?);
        }
        if ways.iter().any(|way| way.iter().filter(|word| is_slot(word)).count() > MAX_SLOTS) {
            return Err(format!("it may have {MAX_SLOTS} words in capitals"));
        }
        // The most particular is tried first, so that a slot does not swallow a fixed word.
        ways.sort_by_key(|way| std::cmp::Reverse((way.iter().filter(|word| !is_slot(word)).count(), way.len())));
        Ok(Usage(ways))
    }

    pub fn has_slot(&self, slot: &str) -> bool {
        is_slot(slot) && self.0.iter().flatten().any(|word| word == slot)
    }

    /// The first way to part the text of which `accepts` takes every slot.
    pub fn fill(&self, text: &str, accepts: &mut impl FnMut(&str, &str) -> bool) -> Option<FilledSlots> {
        let typed: Vec<_> = text.split_whitespace().collect();
        self.0.iter().find_map(|way| fill(way, &typed, accepts))
    }
}

fn ways_of(form: &str) -> Result<Vec<Vec<String>>, String> {
    if form.matches('[').count() != form.matches(']').count() || form.matches('[').count() > MAX_OPTIONAL_PARTS {
        return Err(format!("it may have {MAX_OPTIONAL_PARTS} pairs of brackets, each of them closed"));
    }
    let mut ways = vec![Vec::new()];
    for (index, part) in form.split(['[', ']']).enumerate() {
        let without = if index % 2 == 1 { ways.clone() } else { Vec::new() };
        for way in &mut ways {
            way.extend(part.split_whitespace().map(str::to_owned));
        }
        ways.extend(without);
    }
    Ok(ways)
}

fn fill(way: &[String], typed: &[&str], accepts: &mut impl FnMut(&str, &str) -> bool) -> Option<FilledSlots> {
    let Some((first, rest)) = way.split_first() else { return typed.is_empty().then(Vec::new) };
    if !is_slot(first) {
        return if typed.first()?.eq_ignore_ascii_case(first) { fill(rest, &typed[1..], accepts) } else { None };
    }
    let lengths = if rest.is_empty() { typed.len().max(1)..=typed.len() } else { 1..=typed.len().min(MAX_SLOT_WORDS) };
    for length in lengths {
        let Some(mut filled) = fill(rest, &typed[length..], accepts) else { continue };
        let words = typed[..length].join(" ");
        if accepts(first, &words) {
            filled.insert(0, (first.clone(), words));
            return Some(filled);
        }
    }
    None
}
