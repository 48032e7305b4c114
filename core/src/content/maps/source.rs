//! A map file once it is parsed, with its text for errors to point into.

use std::{collections::BTreeMap, ops::Range};

use super::format::{MapFile, SpannedName};
use crate::{
    content::{ContentError, ContentFile, ContentResult},
    model::words,
};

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
        table.get(name.as_ref()).cloned().ok_or_else(|| {
            let nearest = words::nearest(name.as_ref(), table.keys().map(String::as_str));
            let hint = nearest.map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
            self.error(name.span(), format!("there is no {what} `{name}`{hint}"))
        })
    }
}
