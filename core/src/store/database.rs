//! The SQLite file: its tables, its format version, and the ways to open it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use liegeward_os::{create_private_file, rename_durably};
use rusqlite::{Connection, OpenFlags, backup::Backup};

use super::{FORMAT, StoreError, migrations};

/// The file's name in a world's folder.
pub const DATABASE: &str = "world.db";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Lgwd");

const TABLES: &str = "
    CREATE TABLE header (id INTEGER PRIMARY KEY CHECK (id = 0), record TEXT NOT NULL) STRICT;
    CREATE TABLE mobiles (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
    CREATE TABLE items (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
    CREATE TABLE entries (book TEXT, key TEXT, record TEXT NOT NULL, PRIMARY KEY (book, key)) STRICT;
    CREATE TABLE terrain (id INTEGER PRIMARY KEY CHECK (id = 0), fingerprint TEXT NOT NULL) STRICT;
    CREATE TABLE steps (id INTEGER PRIMARY KEY, records BLOB NOT NULL) STRICT;";

/// On macOS a plain sync stops at the drive's cache, and only `fullfsync` outlasts a power cut.
const DURABLE: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA journal_size_limit = 16777216;";

pub(super) fn open_or_create(path: &Path) -> Result<Connection, StoreError> {
    if !path.try_exists().map_err(StoreError::file(path))? {
        let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};");
        let schema = format!("BEGIN; {marks} {TABLES} COMMIT;");
        write_whole(path, |draft| Connection::open(draft)?.execute_batch(&schema))?;
    }
    let mut connection = open(path)?;
    connection.execute_batch(DURABLE).map_err(StoreError::database(path))?;
    let format = migrations::format_of(&connection).map_err(StoreError::database(path))?;
    if format < FORMAT {
        // The release that wrote it cannot open it afterwards, so an operator who goes back needs a copy.
        let copy = beside(path, &format!(".format-{format}"));
        copy_into(&connection, &copy)?;
        migrations::migrate(&mut connection).map_err(StoreError::database(path))?;
        tracing::warn!(
            "The world is now in format {FORMAT}. As it was in format {format}, it is kept in {}",
            copy.display()
        );
    }
    Ok(connection)
}

/// For reading only: a world of an older format is migrated in a temporary copy, and the file stays as it is.
pub(super) fn open_migrated(path: &Path) -> Result<Connection, StoreError> {
    let connection = open(path)?;
    let migrated_copy = || {
        // With no name, SQLite makes a private file that goes when it is closed.
        let mut copy = Connection::open("")?;
        Backup::new(&connection, &mut copy)?.step(-1)?;
        migrations::migrate(&mut copy).map(|()| copy)
    };
    match migrations::format_of(&connection).map_err(StoreError::database(path))? {
        FORMAT => Ok(connection),
        _ => migrated_copy().map_err(StoreError::database(path)),
    }
}

pub(super) fn copy_into(source: &Connection, file: &Path) -> Result<(), StoreError> {
    // As bytes, since a file's name need not be UTF-8.
    write_whole(file, |draft| {
        source.execute("VACUUM INTO CAST(? AS TEXT)", [draft.as_os_str().as_encoded_bytes()]).map(drop)
    })
}

/// SQLite reads `file:…` as a URI and `:memory:` as no file at all, but takes an absolute path as it is.
fn literal(path: &Path) -> Result<PathBuf, StoreError> {
    std::path::absolute(path).map_err(StoreError::file(path))
}

/// Refuses any file but a world of a known format, before anything is written to it.
pub(super) fn open(path: &Path) -> Result<Connection, StoreError> {
    if !path.is_file() {
        return Err(StoreError::Missing(path.to_owned()));
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(literal(path)?, flags).map_err(StoreError::database(path))?;
    let marks = "SELECT * FROM pragma_application_id, pragma_user_version";
    match connection.query_row(marks, [], |row| row.try_into()).map_err(StoreError::database(path))? {
        (APPLICATION_ID, 1..=FORMAT) => Ok(connection),
        (APPLICATION_ID, format) if format > FORMAT => Err(StoreError::Newer { path: path.to_owned(), format }),
        _ => Err(StoreError::damaged(path, "it lacks the mark of one")),
    }
}

/// Returns whether another was noted before. It serves only for a warning, so a disk that is full does not fail it.
pub(super) fn note_terrain(connection: &Connection, fingerprint: &str) -> bool {
    let last = connection.query_row("SELECT fingerprint FROM terrain", [], |row| row.get::<_, String>(0)).ok();
    if last.as_deref() != Some(fingerprint) {
        connection.execute("REPLACE INTO terrain VALUES (0, ?)", [fingerprint]).ok();
    }
    last.is_some_and(|last| last != fingerprint)
}

/// Makes a database that appears whole or not at all, and that only its owner can read: it holds password hashes.
pub(super) fn write_whole(path: &Path, write: impl FnOnce(&Path) -> rusqlite::Result<()>) -> Result<(), StoreError> {
    let draft = literal(&beside(path, ".part"))?;
    // One that is there already would keep its own permissions, or be a link to another file.
    fs::remove_file(&draft).ok();
    let file = create_private_file(&draft).map_err(StoreError::file(path))?;
    let written = write(&draft)
        .map_err(StoreError::database(path))
        .and_then(|()| file.sync_all().and_then(|()| rename_durably(&draft, path)).map_err(StoreError::file(path)));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
