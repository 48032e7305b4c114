//! An installation's folder, whose file names come in any letter case.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::FileError;

pub struct Folder {
    dir: PathBuf,
    by_lowercase_name: BTreeMap<String, PathBuf>,
}

impl Folder {
    pub fn list(dir: &Path) -> Result<Folder, FileError> {
        let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path());
        let listing = fs::read_dir(dir).and_then(|entries| entries.map(|entry| entry.map(named)).collect());
        Ok(Folder { dir: dir.into(), by_lowercase_name: listing.map_err(FileError::at(dir))? })
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_lowercase_name.contains_key(&name.to_lowercase())
    }

    pub fn open(&self, name: &str) -> Result<DataFile, FileError> {
        let missing = || FileError::new(&self.dir.join(name), "missing; is this the folder of a UO installation?");
        let path = self.by_lowercase_name.get(&name.to_lowercase()).ok_or_else(missing)?;
        let file = File::open(path).map_err(FileError::at(path))?;
        let size = file.metadata().map_err(FileError::at(path))?.len();
        Ok(DataFile { path: path.clone(), size, file: Mutex::new(file) })
    }
}

/// Read piece by piece rather than mapped, so that a patcher at work on it cannot crash the server.
pub struct DataFile {
    pub path: PathBuf,
    pub size: u64,
    file: Mutex<File>,
}

impl DataFile {
    pub fn reaches(&self, end: u64) -> Result<(), FileError> {
        if end <= self.size {
            return Ok(());
        }
        Err(FileError::new(&self.path, format!("cut short: it has {} bytes and needs {end}", self.size)))
    }

    pub fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>, FileError> {
        self.reaches(offset.saturating_add(length as u64))?;
        let (mut file, mut bytes) = (self.file.lock().unwrap_or_else(PoisonError::into_inner), vec![0; length]);
        file.seek(SeekFrom::Start(offset))
            .and_then(|_| file.read_exact(&mut bytes))
            .map_err(FileError::at(&self.path))?;
        Ok(bytes)
    }
}
