//! A map file once it is parsed, with its text for errors to point into.

use std::{collections::BTreeMap, ops::Range};

use super::format::{MapFile, SpannedName};
use crate::content::{ContentError, ContentFile, ContentResult, template_entry::unknown};

pub struct MapSource<'a> {
    pub file: &'a ContentFile,
    pub map: MapFile,
}

impl MapSource<'_> {
    pub fn error(&self, span: Range<usize>, cause: impl AsRef<str>) -> ContentError {
        self.file.error(span, cause)
    }

    /// What `name` stands for in a table of `what`s.
    pub fn look_up<T: Clone>(&self, what: &str, table: &BTreeMap<String, T>, name: &SpannedName) -> ContentResult<T> {
        let cause = || unknown(what, name.as_ref(), table.keys().map(String::as_str));
        table.get(name.as_ref()).cloned().ok_or_else(|| self.error(name.span(), cause()))
    }
}
