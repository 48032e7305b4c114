//! What the forms for spawners and missions share.

use itertools::Itertools;
use toml::{Table, Value};

use crate::{
    model::Key,
    protocol::{FieldKind, Message, Outcome},
    rules::{
        staff_templates::{self, state::TemplateId},
        verb::VerbInput,
    },
    world::World,
};

crate::messages! {
    BAD_NAME("staff-bad-template-name") = "A name is up to { $most } letters from a to z, digits and underscores.";
    pub(super) SAVE("staff-draft-save") = "Save";
    pub(super) NAME_COLUMN("staff-draft-name-column") = "Name";
    pub(super) ORIGIN_COLUMN("staff-draft-origin-column") = "From";
    FROM_FILES("staff-draft-from-files") = "files";
    FROM_STAFF("staff-draft-from-staff") = "staff";
    FROM_BOTH("staff-draft-from-both") = "files, changed";
    SET_ASIDE("staff-draft-set-aside") = "staff, not in use";
}

const MAX_NAME_CHARS: usize = 60;

/// `Dark Wolves` is `dark_wolves`.
pub(super) fn template_name(typed: VerbInput) -> Outcome<Key> {
    typed.misused().when(typed.is_empty())?;
    let name = typed.text.to_lowercase().replace(' ', "_");
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    BAD_NAME.with("most", MAX_NAME_CHARS).unless(is_plain && name.len() <= MAX_NAME_CHARS)?;
    Ok(name.into())
}

/// Where a spawner or a mission comes from, for a list.
pub(super) fn origin(world: &World, id: &TemplateId) -> Message {
    match staff_templates::entry(world, id) {
        None => FROM_FILES,
        Some(_) if !staff_templates::is_in_force(world, id) => SET_ASIDE,
        Some(entry) if entry.amends => FROM_BOTH,
        Some(_) => FROM_STAFF,
    }
}

pub(super) fn line(initial: &str, max_chars: usize, may_be_empty: bool) -> FieldKind {
    FieldKind::Text { max_chars, initial: initial.to_owned(), many_lines: false, may_be_empty }
}

/// Ids with commas or spaces between them, in lower case.
pub(super) fn ids_in(text: &str) -> Vec<String> {
    text.split([',', ' ']).filter(|id| !id.is_empty()).map(str::to_lowercase).collect()
}

/// A value as one would type it: a list has commas, and a text no quotes. A key that is missing gives nothing.
pub(super) fn as_typed(keys: &Table, key: &str) -> String {
    let unquoted = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match keys.get(key) {
        None => String::new(),
        Some(Value::Array(list)) => list.iter().map(unquoted).join(", "),
        Some(value) => unquoted(value),
    }
}
