//! What a shard's author can do with files alone, and what they are told of their mistakes.

mod amending;
mod bestiary;
mod checking;
mod importing;
mod moongate;
mod places;
mod recordings;
mod reloading;
mod schedules;

use std::fs;

use tempfile::TempDir;

use crate::town::{Plan, Town};

/// An overlay on disk, which a test can edit between reloads.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (path, text) in files {
            folder.write(path, text);
        }
        folder
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn plan(&self) -> Plan {
        Town::plan().folder(self.0.path())
    }
}

#[track_caller]
fn assert_has_all(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

/// Those that fail `liegeward check`.
fn warnings(town: &Town) -> String {
    let content = town.hub().content();
    content.warnings.iter().filter(|it| !it.is_harmless()).map(|warning| format!("{warning}\n")).collect()
}
