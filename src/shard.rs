//! A shard is an overlay: its files replace or add to the built-in scripts, templates and settings.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use liegeward_core::{
    content::{Content, ContentError, ContentFile, ContentFiles, ContentResult, Settings},
    model::terrain::Terrain,
    protocol::Failure,
};
use rust_embed::Embed;
use walkdir::{DirEntry, WalkDir};

use crate::stray_files;

pub const SETTINGS_FILE: &str = "liegeward.toml";
/// The folders of an overlay, and how the names of the files that count in each end.
const FOLDERS: [(&str, &str); 3] = [("scripts", "lua"), ("templates", "toml"), ("templates/messages", "ftl")];
/// These may also lie where Moongate keeps them, in `data/`.
const MOONGATE_FILES: [&str; 3] = ["taming.toml", "pet_food.toml", "banned_names.toml"];
const MAX_FILE_BYTES: u64 = 16 << 20;

liegeward_core::messages! {
    pub(crate) RELOADED("shard-reloaded") = "The scripts, templates and settings are reloaded.";
    NOT_RELOADED("shard-not-reloaded") = "Nothing was reloaded, and the old files still run.\n{ $fault }";
}

pub(crate) fn not_reloaded(fault: ContentError) -> Failure {
    NOT_RELOADED.with("fault", fault).into()
}

#[derive(Embed)]
#[folder = "scripts"]
#[prefix = "scripts/"]
struct Scripts;

#[derive(Embed)]
#[folder = "templates"]
#[prefix = "templates/"]
struct Templates;

pub type FileStamps = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// Where a world's content comes from. Each overlay is laid over those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shard {
    pub folders: Vec<PathBuf>,
    /// Files that are on no disk, by their path in the shard.
    pub files: Vec<(String, String)>,
    /// `KEY=VALUE`, over every settings file.
    pub assignments: Vec<String>,
}

impl Shard {
    pub fn of_folder(folder: impl Into<PathBuf>) -> Shard {
        Shard { folders: vec![folder.into()], ..Shard::default() }
    }

    pub fn load(&self, installed: Option<Arc<Terrain>>) -> ContentResult<Content> {
        let content = self.load_with_faults(installed)?;
        ContentError::if_any(&content.faults).map(|()| content)
    }

    /// As much as can be read, with its `faults`.
    pub fn load_with_faults(&self, installed: Option<Arc<Terrain>>) -> ContentResult<Content> {
        let sources = self.sources()?;
        let settings = Settings::with_faults(&self.settings_layers()?, &sources);
        Ok(Content::with_faults(&sources, settings, installed))
    }

    /// With another overlay on top.
    pub fn under(mut self, upper: Shard) -> Shard {
        self.folders.extend(upper.folders);
        self.files.extend(upper.files);
        self.assignments.extend(upper.assignments);
        self
    }

    pub fn settings(&self) -> ContentResult<Settings> {
        Settings::load(&self.settings_layers()?)
    }

    pub(crate) fn settings_layers(&self) -> ContentResult<Vec<ContentFile>> {
        let on_disk = self.folders.iter().map(|folder| folder.join(SETTINGS_FILE)).filter(|path| path.exists());
        let mut layers = on_disk.map(|path| read(&path)).collect::<ContentResult<Vec<_>>>()?;
        let given = self.files.iter().filter(|(path, _)| path == SETTINGS_FILE);
        layers.extend(given.map(|(path, text)| ContentFile::new(path, text)));
        layers.extend(self.assignments.iter().map(|assignment| Settings::assignment(assignment)));
        Ok(layers)
    }

    /// It differs whenever a file of an overlay has been saved, added or removed.
    pub fn file_stamps(&self) -> FileStamps {
        let files = self.folders.iter().flat_map(|folder| {
            files_in(folder).into_iter().flatten().map(|(_, file)| file).chain([folder.join(SETTINGS_FILE)])
        });
        files.filter_map(|file| fs::metadata(&file).ok().map(|it| (file, it.len(), it.modified().ok()))).collect()
    }

    fn sources(&self) -> ContentResult<ContentFiles> {
        let mut sources = ContentFiles::default();
        for (path, text) in built_in_files() {
            sources.insert(&path, ContentFile::new(&path, &text));
        }
        for folder in &self.folders {
            let files = files_in(folder)?;
            for (path, file) in &files {
                if let Some(source) = sources.note(read(file)) {
                    sources.insert(path, source);
                }
            }
            let were_read: HashSet<&Path> = files.iter().map(|(_, file)| file.as_path()).collect();
            for stray in stray_files::in_overlay(folder, |path| were_read.contains(path)) {
                sources.warn(stray);
            }
        }
        for (path, text) in &self.files {
            sources.insert(path, ContentFile::new(path, text));
        }
        Ok(sources)
    }
}

/// Each by its path in the shard, with its text.
pub fn built_in_files() -> impl Iterator<Item = (String, String)> {
    Scripts::iter().chain(Templates::iter()).filter_map(|path| {
        let file = Scripts::get(&path).or_else(|| Templates::get(&path))?;
        Some((path.into_owned(), String::from_utf8_lossy(&file.data).into_owned()))
    })
}

/// The scripts and templates of an overlay: the path of each in the shard, and on disk.
fn files_in(overlay: &Path) -> ContentResult<Vec<(String, PathBuf)>> {
    let moongates = MOONGATE_FILES.map(|name| (format!("templates/data/{name}"), overlay.join("data").join(name)));
    let mut files: Vec<_> = moongates.into_iter().filter(|(_, file)| file.is_file()).collect();
    for (folder, extension) in FOLDERS.into_iter().filter(|(folder, _)| overlay.join(folder).exists()) {
        let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        let entries = WalkDir::new(overlay.join(folder)).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(is_shown) {
            let entry = match entry {
                // Editors leave links to nowhere beside the files that they have open.
                Err(fault) if fault.path().is_some_and(|path| !path.exists()) => continue,
                entry => entry.map_err(|cause| ContentError::general(cause.to_string()))?,
            };
            let path = entry.path();
            if entry.file_type().is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) {
                let within = path.strip_prefix(overlay).unwrap_or(path).with_extension(extension);
                files.push((liegeward_os::with_slashes(&within), entry.into_path()));
            }
        }
    }
    Ok(files)
}

pub(crate) fn read(path: &Path) -> ContentResult<ContentFile> {
    let origin = path.display().to_string();
    let refusal = |cause: &dyn std::fmt::Display| ContentError::general(format!("cannot read {origin}: {cause}"));
    if fs::metadata(path).is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return Err(refusal(&format_args!("it is over {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let source = ContentFile::new(&origin, &fs::read_to_string(path).map_err(|cause| refusal(&cause))?);
    // Lua would take it for the end of the file.
    if let Some(at) = source.text.find('\0') {
        return Err(source.error(at..at + 1, "there is a NUL byte here; save the file as plain UTF-8 text"));
    }
    Ok(source)
}
