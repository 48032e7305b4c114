//! Finds and reads ModernUO's files. What cannot be read goes in the report, with its line.

use std::{
    fs,
    path::{Path, PathBuf},
};

use liegeward_core::model::{Area, Facet, Position};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Deserializer, Value};
use walkdir::WalkDir;

use super::report::{Loss, Report};

const MAX_FILE_BYTES: u64 = 16 << 20;
/// A data folder has at least one of these.
const PARTS: [&str; 6] = ["Spawns", "Decoration", "Locations", "regions.json", "teleporters.json", "signs.cfg"];

pub struct DataFolder(PathBuf);

pub struct DataFile {
    pub path: PathBuf,
    /// The folders that it is in below the part that was asked for, in lower case.
    pub folders: Vec<String>,
    /// Its path in the data folder as an id, such as `spawns_shared_felucca_shame`.
    pub id: String,
    pub text: String,
}

impl DataFolder {
    /// Takes the data folder, or an installation or a checkout that has one.
    pub fn find(given: &Path) -> anyhow::Result<DataFolder> {
        anyhow::ensure!(given.is_dir(), "there is no folder {}", given.display());
        for folder in [given.to_owned(), given.join("Data"), given.join("Distribution/Data")] {
            if PARTS.iter().any(|part| folder.join(part).exists()) {
                return Ok(DataFolder(folder));
            }
        }
        anyhow::bail!("{} is not ModernUO's Data folder: it has none of {}", given.display(), PARTS.join(", "))
    }

    /// The file of that name, or all with the extension in the folder of that name.
    pub fn read(&self, part: &str, extension: &str, report: &mut Report) -> Vec<DataFile> {
        let (top, mut files) = (self.0.join(part), Vec::new());
        if !top.exists() {
            return files;
        }
        for entry in WalkDir::new(&top).follow_links(true).sort_by_file_name() {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(cause) => {
                    report.fault(cause.to_string());
                    continue;
                }
            };
            if path.is_file() && path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
                match self.read_file(&top, &path) {
                    Ok(file) => files.push(file),
                    Err(cause) => report.fault(format!("{}: {cause}", path.display())),
                }
            }
        }
        files
    }

    fn read_file(&self, top: &Path, path: &Path) -> anyhow::Result<DataFile> {
        anyhow::ensure!(fs::metadata(path)?.len() <= MAX_FILE_BYTES, "it is over {} MiB", MAX_FILE_BYTES >> 20);
        let text = fs::read_to_string(path)?.trim_start_matches('\u{FEFF}').to_owned();
        let folders = path.strip_prefix(top)?.parent().into_iter().flatten();
        let folders = folders.map(|name| name.to_string_lossy().to_lowercase()).collect();
        let id = id_of(&path.strip_prefix(&self.0)?.with_extension("").to_string_lossy());
        Ok(DataFile { path: path.to_owned(), folders, id, text })
    }
}

impl DataFile {
    pub fn fault(&self, line: usize, cause: impl std::fmt::Display) -> String {
        format!("{}:{line}: {cause}", self.path.display())
    }

    pub fn json<T: DeserializeOwned>(&self, report: &mut Report) -> Option<T> {
        serde_json::from_str(&self.text).map_err(|error| report.fault(self.fault(error.line(), error))).ok()
    }

    /// The entries of a JSON list. One with a wrong or missing key does not cost the others.
    pub fn json_entries<T: DeserializeOwned>(&self, report: &mut Report) -> Vec<Result<T, Loss>> {
        let count = self.json::<Vec<IgnoredAny>>(report).map_or(0, |all| all.len());
        let (mut entries, mut start, mut line, mut counted) = (Vec::new(), 0, 1, 0);
        for _ in 0..count {
            // Past the `[` or the comma.
            start = self.text.len() - self.text[start..].trim_start()[1..].trim_start().len();
            line += self.text[counted..start].matches('\n').count();
            counted = start;
            let mut stream = Deserializer::from_str(&self.text[start..]).into_iter::<IgnoredAny>();
            stream.next();
            let end = start + stream.byte_offset();
            let entry = serde_json::from_str::<Value>(&self.text[start..end]).and_then(serde_json::from_value);
            entries.push(entry.map_err(|cause| report.unreadable(self.fault(line, cause))));
            start = end;
        }
        entries
    }
}

/// `Britain/Sweet Dreams` gives `britain_sweet_dreams`.
pub fn id_of(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// Decimal, or hexadecimal after `0x`.
pub fn number(text: &str) -> Result<u16, String> {
    let parsed = match text.to_lowercase().strip_prefix("0x") {
        Some(digits) => u16::from_str_radix(digits, 16),
        None => text.parse(),
    };
    parsed.map_err(|_| format!("`{text}` is not a number from 0 to 65535"))
}

pub fn facet(map: &str) -> Result<Facet, Loss> {
    map.trim().parse().map_err(|_| Loss::other_map())
}

/// Coordinates as written, which may be off the map.
#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
    #[serde(default)]
    pub z: i32,
}

impl Point {
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Point, String> {
        let numbers: Result<Vec<i32>, _> = words.take(3).map(|word| word.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x, y, z]) => Ok(Point { x, y, z }),
            _ => Err("expected three numbers: x, y and z".to_owned()),
        }
    }

    pub fn on(self, facet: Facet) -> Result<Position, Loss> {
        match (u16::try_from(self.x), u16::try_from(self.y), i8::try_from(self.z)) {
            (Ok(x), Ok(y), Ok(z)) if x < Facet::WIDTH && y < Facet::HEIGHT => Ok(Position::new(facet, x, y, z)),
            _ => Err(Loss::new("off the map")),
        }
    }
}

/// The part of a rectangle that is on the map. ModernUO's rectangles stop short of `x2` and `y2`.
pub fn area(x1: i32, y1: i32, x2: i32, y2: i32) -> Option<Area> {
    let [x1, x2] = [x1, x2].map(|x| x.clamp(0, Facet::WIDTH.into()) as u16);
    let [y1, y2] = [y1, y2].map(|y| y.clamp(0, Facet::HEIGHT.into()) as u16);
    (x1 < x2 && y1 < y2).then(|| Area { x1, y1, x2: x2 - 1, y2: y2 - 1 })
}
