//! Copies of a stored world, and bringing one back.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    DATABASE, StoreError, WorldLock,
    database::{self, beside},
    inspect,
};
use crate::content::Content;

/// The folder of the scheduled backups, in a world's folder.
pub const BACKUPS: &str = "backups";

/// Copies the last committed checkpoint into a new file. A server that runs on the world is not held up.
pub fn back_up(folder: &Path, file: &Path) -> Result<(), StoreError> {
    if file.exists() {
        return Err(StoreError::Exists(file.to_owned()));
    }
    copy(&folder.join(DATABASE), file)
}

/// Replaces a world by a backup that loads whole. Returns where the database that it replaced now is.
pub fn restore(folder: &Path, file: &Path, content: &Arc<Content>) -> Result<Option<PathBuf>, StoreError> {
    let _lock = WorldLock::acquire(folder)?;
    inspect(file, content)?;
    let path = folder.join(DATABASE);
    let incoming = beside(&path, ".incoming");
    copy(file, &incoming)?;
    let replaced = set_aside(&path).map_err(StoreError::file(&path))?;
    liegeward_os::rename_durably(&incoming, &path).map_err(StoreError::file(&path))?;
    Ok(replaced)
}

fn copy(from: &Path, to: &Path) -> Result<(), StoreError> {
    database::copy_into(&database::open(from)?, to)
}

/// Its write-ahead log goes with it: left behind, that would be played into the database that takes its place.
fn set_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    let Some(aside) = (1u32..).map(|count| beside(path, &format!(".replaced-{count}"))).find(|name| !name.exists())
    else {
        return Ok(None);
    };
    for suffix in ["", "-wal", "-shm"].into_iter().filter(|suffix| beside(path, suffix).exists()) {
        fs::rename(beside(path, suffix), beside(&aside, suffix))?;
    }
    Ok(aside.exists().then_some(aside))
}
