//! A world's folder, and the content that the world runs on.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use directories::ProjectDirs;
use liegeward_core::content::{Content, ContentError, ContentFiles, Settings};
use tempfile::TempDir;

use crate::Shard;

pub struct Home {
    pub folder: PathBuf,
    /// The folder's own files, under any other overlays.
    pub shard: Shard,
    temporary: Option<TempDir>,
}

impl Home {
    pub fn at(folder: &Path, overlays: Shard) -> Home {
        Home { folder: folder.to_owned(), shard: Shard::of_folder(folder).under(overlays), temporary: None }
    }

    /// In the platform's data folder. On Windows that is the one that does not roam between machines.
    pub fn usual(overlays: Shard) -> anyhow::Result<Home> {
        let folders =
            ProjectDirs::from("", "", "liegeward").context("this user has no data folder; give --world DIR")?;
        Ok(Home::at(folders.data_local_dir(), overlays))
    }

    /// The folder is deleted when this is dropped.
    pub fn temporary(overlays: Shard) -> anyhow::Result<Home> {
        let folder = TempDir::with_prefix("liegeward-").context("cannot make a temporary folder")?;
        let home = Home::at(folder.path(), overlays);
        Ok(Home { temporary: Some(folder), ..home })
    }

    pub fn is_temporary(&self) -> bool {
        self.temporary.is_some()
    }

    pub fn content(&self) -> anyhow::Result<Arc<Content>> {
        let content = self.content_with_faults()?;
        ContentError::if_any(&content.faults)?;
        Ok(content)
    }

    /// As much as can be read, with its `faults`.
    pub fn content_with_faults(&self) -> anyhow::Result<Arc<Content>> {
        let settings = Settings::with_faults(&self.shard.settings_layers()?, &ContentFiles::default());
        let installation = settings.server.uo_files.map(|files| self.folder.join(files));
        let terrain = installation.map(|files| liegeward_uo::open_files(&files)).transpose()?;
        Ok(Arc::new(self.shard.load_with_faults(terrain.map(Arc::new))?))
    }
}
