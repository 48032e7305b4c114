//! What can go wrong with a stored world, in words that tell an operator what to do.

use std::{
    io,
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;

use super::FORMAT;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another process has the world in {0} open; stop it first, or attach to it with `liegeward console`")]
    InUse(PathBuf),
    #[error("there is no stored world at {0}")]
    Missing(PathBuf),
    #[error(
        "{path} is missing, but {trace} shows that there was a world here\n`liegeward restore FILE` brings back a \
         backup. To begin a new world, move `backups` and every `world.db*` out of the folder"
    )]
    Lost { path: PathBuf, trace: PathBuf },
    #[error("another file has taken the place of {0}; move it away, and the running world is written there again")]
    Replaced(PathBuf),
    #[error("{0} exists already, and is not overwritten")]
    Exists(PathBuf),
    #[error("{path} has format {format}, and this Liegeward reads up to {FORMAT}; open it with a newer Liegeward")]
    Newer { path: PathBuf, format: u32 },
    #[error("{path} is damaged, or is not a Liegeward world: {cause}\n`liegeward restore FILE` brings back a backup")]
    Damaged { path: PathBuf, cause: String },
    #[error("the disk that holds {0} is full")]
    DiskFull(PathBuf),
    #[error("cannot use {path}: {cause}")]
    Database { path: PathBuf, cause: rusqlite::Error },
    #[error("cannot use {path}: {cause}")]
    File { path: PathBuf, cause: io::Error },
    #[error("the world in memory broke, and was not stored; the last checkpoint is")]
    WorldBroken,
    #[error("the thread that writes the world has stopped")]
    WriterStopped,
}

impl StoreError {
    pub(super) fn damaged(path: &Path, cause: impl ToString) -> StoreError {
        StoreError::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn file(path: &Path) -> impl Fn(io::Error) -> StoreError {
        |cause| match cause.kind() {
            io::ErrorKind::StorageFull => StoreError::DiskFull(path.to_owned()),
            _ => StoreError::File { path: path.to_owned(), cause },
        }
    }

    pub(super) fn database(path: &Path) -> impl Fn(rusqlite::Error) -> StoreError {
        |cause| match (cause.sqlite_error_code(), cause) {
            (Some(ErrorCode::DiskFull), _) => StoreError::DiskFull(path.to_owned()),
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), cause) => StoreError::damaged(path, cause),
            (_, cause) => StoreError::Database { path: path.to_owned(), cause },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_called_that() {
        let database = rusqlite::Connection::open_in_memory().unwrap();
        let full = database.execute_batch("PRAGMA max_page_count = 2; CREATE TABLE large AS SELECT zeroblob(99999)");
        let error = StoreError::database(Path::new("world.db"))(full.unwrap_err());
        assert_eq!(error.to_string(), "the disk that holds world.db is full");
    }
}
