//! A fault in a template, a script or a setting, with its file, line and cause.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

pub type ContentResult<T> = Result<T, ContentError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ContentError(String);

impl ContentError {
    /// A fault that no one line holds, such as something missing.
    pub fn general(cause: impl Into<String>) -> ContentError {
        ContentError(cause.into())
    }

    pub(super) fn at(origin: &str, text: &str, span: Range<usize>, cause: &str) -> ContentError {
        let span = text.floor_char_boundary(span.start)..text.floor_char_boundary(span.end.max(span.start));
        let snippet = Snippet::source(text).path(origin).annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR.no_name().primary_title(cause).element(snippet)];
        ContentError(Renderer::plain().render(&report))
    }
}
