//! Noticing that a world's database has gone.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use liegeward_os::FileId;
use rusqlite::Connection;

use super::{
    BACKUPS, DATABASE, StoreError,
    database::{self, beside},
};

/// Refuses a folder that has no database, but shows that it had one. A new world there would be taken for the old, and
/// its backups would push the real ones out.
pub fn check_not_lost(folder: &Path) -> Result<(), StoreError> {
    let path = folder.join(DATABASE);
    if path.try_exists().map_err(StoreError::file(&path))? {
        return Ok(());
    }
    let is_backup = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "db");
    let newest_backup = files_in(&folder.join(BACKUPS)).filter(is_backup).max();
    // A link to a disk that is not mounted counts too.
    match newest_backup.or_else(|| files_in(folder).filter(|file| is_left_by_a_world(file)).min()) {
        Some(trace) => Err(StoreError::Lost { path, trace }),
        None => Ok(()),
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A draft is all that a crash leaves of a world that never began.
fn is_left_by_a_world(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.strip_prefix(DATABASE).is_some_and(|suffix| !suffix.starts_with(".part"))
}

/// Which file a connection has open. It goes on writing there when the file has lost its name.
#[derive(PartialEq)]
pub(super) struct OpenFile(FileId);

impl OpenFile {
    pub fn at(path: &Path) -> io::Result<OpenFile> {
        FileId::of(path).map(OpenFile)
    }

    /// Writes the database out again if it was removed. A file that has taken its place is not overwritten.
    pub fn keep_at(&mut self, path: &Path, connection: &mut Connection) -> Result<(), StoreError> {
        match OpenFile::at(path) {
            Ok(found) if found == *self => return Ok(()),
            Ok(_) => return Err(StoreError::Replaced(path.to_owned())),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(StoreError::file(path)(cause)),
        }
        // The connection still reads these, and the new file must not.
        for suffix in ["-wal", "-shm"] {
            fs::remove_file(beside(path, suffix)).ok();
        }
        database::copy_into(connection, path)?;
        *connection = database::open_or_create(path)?;
        *self = OpenFile::at(path).map_err(StoreError::file(path))?;
        tracing::error!("{} was removed while the server ran. It is written again, whole", path.display());
        Ok(())
    }
}
