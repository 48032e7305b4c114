//! Files are kept private by their modes.

use std::{
    fs::{self, DirBuilder, File, Permissions},
    io,
    os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt},
    path::Path,
};

/// A new file, open for writing. One that is there already is an error.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

/// A folder that is there already is made private too.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Each secret in it has its own mode, which SQLite passes on to its logs, so the folder's is left to its owner.
pub fn create_world_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// A new name outlasts a power cut only once its folder is synced.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    File::open(to.with_file_name("."))?.sync_all()
}

/// Tells a database that is open from another file that has taken its name.
#[derive(PartialEq)]
pub struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    /// It does not open the file: closing it again would end SQLite's locks.
    pub fn of(path: &Path) -> io::Result<FileId> {
        fs::metadata(path).map(|file| FileId { device: file.dev(), inode: file.ino() })
    }
}
