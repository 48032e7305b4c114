//! A fault in a template, a script or a setting, with its file, line and cause.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;

use crate::model::words;

pub type ContentResult<T> = Result<T, ContentError>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{text}")]
pub struct ContentError {
    text: String,
    is_harmless: bool,
}

impl ContentError {
    /// A fault that no one line holds, such as something missing.
    pub fn general(cause: impl Into<String>) -> ContentError {
        ContentError { text: cause.into(), is_harmless: false }
    }

    pub(super) fn at(origin: &str, text: &str, span: Range<usize>, cause: &str) -> ContentError {
        let (text, cause) = (&*words::hide_passwords(text), &*words::hide_passwords(cause));
        let span = text.floor_char_boundary(span.start)..text.floor_char_boundary(span.end.max(span.start));
        let snippet = Snippet::source(text).path(origin).annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR.no_name().primary_title(cause).element(snippet)];
        ContentError::general(Renderer::plain().render(&report))
    }

    /// Fails with all of these as one error, if there are any.
    pub fn if_any(faults: &[ContentError]) -> ContentResult<()> {
        match faults {
            [] => Ok(()),
            [only] => Err(only.clone()),
            _ => {
                let all = faults.iter().join("\n\n");
                Err(ContentError::general(format!("there are {} faults\n\n{all}", faults.len())))
            }
        }
    }

    /// Marks a warning of something that the author may well mean. Any other warning fails `liegeward check`.
    pub(super) fn harmless(self) -> ContentError {
        ContentError { is_harmless: true, ..self }
    }

    pub fn is_harmless(&self) -> bool {
        self.is_harmless
    }
}
