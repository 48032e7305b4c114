//! Writing what staff have made into a new folder under the world's `exports`.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use liegeward_core::{
    protocol::{Message, Outcome},
    rules::staff::export,
};

use super::{Server, off_thread};
use crate::Shard;

liegeward_core::messages! {
    DONE("export-done") = "{ $count } { $count ->
        [one] template is
       *[other] templates are
    } exported to { $folder }";
    FAILED("export-failed") = "Nothing was exported.\n{ $cause }";
}

const EXPORTS: &str = "exports";

impl Server {
    /// Nothing is written unless it loads on top of the shard's files.
    pub(super) async fn export(&self) -> Outcome<Message> {
        let _turn = self.chore.lock().await;
        let files: Vec<_> = self.hub.change(export::overlay)?.into_iter().collect();
        let shard = self.home.shard.clone().under(Shard { files: files.clone(), ..Shard::default() });
        let (installed, count) = (self.hub.content().installed.clone(), files.len());
        let exports = self.home.folder.join(EXPORTS);
        let written = off_thread(move || -> anyhow::Result<PathBuf> {
            shard.load(installed)?;
            Ok(write_overlay(&exports, &files)?)
        });
        let folder = written.await.map_err(|cause| FAILED.with("cause", cause))?;
        let done = DONE.with("count", count).with("folder", folder.display());
        tracing::info!("{done}");
        Ok(done)
    }
}

/// Into a folder with the next number. It appears whole or not at all.
fn write_overlay(exports: &Path, files: &[(String, String)]) -> io::Result<PathBuf> {
    fs::create_dir_all(exports)?;
    let draft = tempfile::tempdir_in(exports)?;
    let overlay = draft.path().join("overlay");
    for (path, text) in files {
        let file = overlay.join(path);
        fs::create_dir_all(file.parent().unwrap_or(&overlay))?;
        fs::write(file, text)?;
    }
    let numbers = fs::read_dir(exports)?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    let folder = exports.join(numbers.max().unwrap_or(0).saturating_add(1).to_string());
    fs::rename(overlay, &folder)?;
    Ok(folder)
}
