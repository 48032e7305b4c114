//! Finds the files of an overlay that look like content, but that are named or placed so that nothing reads them.

use std::path::Path;

use liegeward_core::content::ContentError;
use walkdir::{DirEntry, WalkDir};

/// How the names of scripts and templates end, here or for other servers, or once an editor has added its own.
const CONTENT_ENDINGS: [&str; 10] =
    [".lua", ".luau", ".lua.txt", ".toml", ".tml", ".toml.txt", ".yaml", ".json", ".ftl", ".ftl.txt"];
/// The settings of Lua's tools.
const TOOL_FILES: [&str; 2] = ["selene.toml", "stylua.toml"];
/// What is at the top of an overlay, with slips for it.
const TOP_NAMES: [(&str, &str); 3] =
    [("scripts", "script"), ("templates", "template"), ("liegeward.toml", "liegeward.toml.txt")];

/// A warning for each. `is_read` tells the files that count.
pub(crate) fn in_overlay(overlay: &Path, is_read: impl Fn(&Path) -> bool) -> Vec<ContentError> {
    let mut warnings = Vec::new();
    let mut warn = |entry: &DirEntry, cause: &str| {
        warnings.push(ContentError::general(format!("nothing reads {}: {cause}", entry.path().display())));
    };
    for entry in entries(overlay, 1) {
        let name = lower_name(&entry);
        for (right, slip) in TOP_NAMES {
            if name == slip || (name == right && !overlay.join(right).exists()) {
                warn(&entry, &format!("it must be called `{right}`"));
            }
        }
    }
    for entry in ["scripts", "templates"].iter().flat_map(|folder| entries(&overlay.join(folder), usize::MAX)) {
        let name = lower_name(&entry);
        let looks_like_content = CONTENT_ENDINGS.iter().any(|ending| name.ends_with(ending));
        if looks_like_content && entry.path().is_file() && !is_read(entry.path()) && !TOOL_FILES.contains(&&*name) {
            warn(&entry, "scripts/ holds `.lua` files, templates/ `.toml` files, and templates/messages/ `.ftl` files");
        }
    }
    warnings
}

fn entries(folder: &Path, depth: usize) -> Vec<DirEntry> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_entry(|entry| !lower_name(entry).starts_with('.')).flatten().collect()
}

fn lower_name(entry: &DirEntry) -> String {
    entry.file_name().to_string_lossy().to_lowercase()
}
