//! Reading one template that is in none of a shard's files.

use serde::de::DeserializeOwned;

use super::{ContentError, ContentFile, ContentFiles, ContentResult, TemplateEntry};

/// The one `[[kind]]` of a text. Whatever would fail `liegeward check` is an error.
pub(super) fn read<T: DeserializeOwned>(
    source: ContentFile,
    kind: &str,
    check: impl FnMut(&TemplateEntry<T>),
) -> ContentResult<T> {
    let mut sources = ContentFiles::default();
    sources.insert("lone.toml", source);
    let mut templates = sources.template_map("lone", kind, check);
    let mut faults = sources.findings.faults();
    faults.extend(sources.findings.warnings().into_iter().filter(|warning| !warning.is_harmless()));
    ContentError::if_any(&faults)?;
    let (_, template) = templates.pop().ok_or_else(|| ContentError::general(format!("there is no {kind} in this")))?;
    Ok(template)
}
