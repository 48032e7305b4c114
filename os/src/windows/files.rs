//! Files are kept private by access lists.

use std::{
    fs::{self, File},
    io,
    os::windows::fs::OpenOptionsExt,
    path::Path,
};

use super::access::{self, Owner, Reach};

/// A new file, open for writing. One that is there already is an error.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    // Until it has its own access list it is not shared, so nobody can open it early and read it later.
    let unshared = File::options().write(true).create_new(true).share_mode(0).open(path)?;
    let outcome = access::make_private(&fs::canonicalize(path)?, Reach::Itself);
    drop(unshared);
    outcome.inspect_err(|_| drop(fs::remove_file(path)))?;
    File::options().write(true).open(path)
}

/// A folder that is there already is made private too, with all that is in it.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    // In this form a path may be of any length.
    let path = fs::canonicalize(path)?;
    if path.parent().is_none() {
        return Err(io::Error::other("a whole drive cannot be made private; use a folder on it"));
    }
    match Owner::of_path(&path)? {
        Owner::ThisUser | Owner::System => {}
        // Or else any administrator who ran a job on it would lock this user out.
        Owner::Administrators => access::take_ownership(&path)?,
        Owner::Stranger => {
            let cause = "the folder belongs to another user, or its drive keeps no owners, so it cannot be private";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
    }
    access::make_private(&path, Reach::Contents)
}

/// SQLite's logs take their access from the folder, and outside a profile every user may change a new one.
pub fn create_world_folder(path: &Path) -> io::Result<()> {
    create_private_folder(path)
}

/// On NTFS, syncing a file also commits the journal that holds its new name.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    File::options().write(true).open(to)?.sync_all()
}

/// All are equal: Windows lets nobody remove or replace a database that SQLite has open.
#[derive(PartialEq)]
pub struct FileId(());

impl FileId {
    pub fn of(path: &Path) -> io::Result<FileId> {
        fs::metadata(path).map(|_| FileId(()))
    }
}
