//! A log's files: one for each day, of bounded size, that only their owner can read.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

/// Of `2027-01-02`.
const DATE_LENGTH: usize = 10;

pub(super) struct DailyFiles {
    folder: PathBuf,
    name: &'static str,
    days_kept: usize,
    /// For a day. Half is for the file being written, and half for the one before it.
    most_bytes: u64,
    date: String,
    file: File,
    bytes: u64,
}

impl DailyFiles {
    pub fn open(folder: &Path, name: &'static str, days_kept: usize, most_bytes: u64) -> io::Result<DailyFiles> {
        liegeward_os::create_private_folder(folder)?;
        let date = date_of(SystemTime::now());
        let file = open_private(&folder.join(format!("{name}.{date}.log")))?;
        let bytes = file.metadata()?.len();
        let files = DailyFiles { folder: folder.to_owned(), name, days_kept, most_bytes, date, file, bytes };
        files.remove_old_days()?;
        Ok(files)
    }

    fn write_on(&mut self, date: String, line: &[u8]) -> io::Result<()> {
        if date != self.date {
            self.begin_file(date)?;
            self.remove_old_days()?;
        }
        if self.bytes + line.len() as u64 > self.most_bytes / 2 {
            // If the file has been removed, there is nothing to set aside.
            fs::rename(self.path(&self.date, "log"), self.path(&self.date, "earlier.log")).ok();
            self.begin_file(self.date.clone())?;
        }
        self.bytes += line.len() as u64;
        self.file.write_all(line)
    }

    fn path(&self, date: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{date}.{ending}", self.name))
    }

    fn begin_file(&mut self, date: String) -> io::Result<()> {
        self.file = open_private(&self.path(&date, "log"))?;
        (self.date, self.bytes) = (date, self.file.metadata()?.len());
        Ok(())
    }

    fn remove_old_days(&self) -> io::Result<()> {
        let mut days: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if let [name, date, "log"] | [name, date, "earlier", "log"] = file_name.split('.').collect::<Vec<_>>()[..]
                && name == self.name
                && date.len() == DATE_LENGTH
            {
                days.entry(date.to_owned()).or_default().push(path);
            }
        }
        for old in days.into_values().rev().skip(self.days_kept).flatten() {
            // On Windows, one that a viewer has open stays until the next time.
            fs::remove_file(old).ok();
        }
        Ok(())
    }
}

impl Write for DailyFiles {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.write_on(date_of(SystemTime::now()), line).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn open_private(path: &Path) -> io::Result<File> {
    liegeward_os::open_private_file(path, File::options().append(true))
}

/// In UTC.
fn date_of(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time).to_string()[..DATE_LENGTH].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_keeps_its_newest_lines_within_its_size_and_old_days_go() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("audit.2000-01-01.log"), "").unwrap();
        let mut files = DailyFiles::open(folder.path(), "game", 2, 20).unwrap();
        for date in ["9000-01-01", "9000-01-02", "9000-01-03"] {
            for number in 1000..1100 {
                files.write_on(date.to_owned(), format!("{number}\n").as_bytes()).unwrap();
            }
        }
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read("game.9000-01-03.earlier.log") + &read("game.9000-01-03.log"), "1096\n1097\n1098\n1099\n");
        assert_eq!(read("game.9000-01-02.log") + &read("audit.2000-01-01.log"), "1098\n1099\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    }
}
