//! The lines typed at either console, kept in a file from one run to the next.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::OnceLock,
};

pub(crate) const MAX_LINES: usize = 500;
const FILE_NAME: &str = "console_history";

/// A process has one terminal, and so one history.
static FILE: OnceLock<PathBuf> = OnceLock::new();

/// Without this, history ends with the console.
pub fn keep_in(folder: &Path) {
    FILE.get_or_init(|| folder.join(FILE_NAME));
}

/// Oldest first.
pub fn read() -> Vec<String> {
    let text = FILE.get().and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
    text.lines().map(String::from).collect()
}

/// Only its owner may read the file, since it holds private messages.
pub fn write<'a>(oldest_first: impl IntoIterator<Item = &'a String>) {
    let Some(path) = FILE.get() else { return };
    let text: String = oldest_first.into_iter().flat_map(|line| [line, "\n"]).collect();
    let file = liegeward_os::open_private_file(path, File::options().write(true).truncate(true));
    if let Err(cause) = file.and_then(|mut file| file.write_all(text.as_bytes())) {
        tracing::debug!("the console's history was not kept in {}: {cause}", path.display());
    }
}
