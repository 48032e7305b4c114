//! The jobs that write files: `init`, `backup`, `restore` and `export-map`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use anyhow::Context;
use liegeward::{
    Home,
    server::sockets::{self, Request},
    shard::{SETTINGS_FILE, built_in_files},
};
use liegeward_core::{
    content::Settings,
    messages::{MessageDefinition, built_in_definitions},
    rules::cluster::membership,
    store::{self, Store},
};

use super::{remark, say};

const PREFACE: &str = "\
# The settings of this world. docs/settings.md in Liegeward's source explains each one.
# A key that is left out keeps its default. Scripts can read any tables of your own.
";

pub fn init(home: &Home, copies: &[String]) -> anyhow::Result<()> {
    let mut files = vec![(SETTINGS_FILE.to_owned(), format!("{PREFACE}\n{}", toml::to_string(&Settings::default())?))];
    for wanted in copies {
        let before = files.len();
        files.extend(built_in_files().filter(|(path, _)| Path::new(path).starts_with(wanted.trim_start_matches("./"))));
        anyhow::ensure!(
            files.len() > before,
            "nothing built in has the path {wanted}; each starts with scripts or templates"
        );
    }
    liegeward_os::create_world_folder(&home.folder)
        .with_context(|| format!("cannot make {}", home.folder.display()))?;
    for (path, text) in files {
        let path = home.folder.join(path);
        if write_if_missing(&path, &text)? {
            say(format_args!("Wrote {}", path.display()));
        }
    }
    Ok(())
}

/// Returns whether it wrote the file. If not, it says that the one there is kept.
pub fn write_if_missing(path: &Path, text: &str) -> anyhow::Result<bool> {
    if path.exists() {
        say(format_args!("Kept {}", path.display()));
        return Ok(false);
    }
    write_whole(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(true)
}

/// Half a file would replace the built-in one, and be kept by the next `init`.
fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

pub fn back_up(home: &Home, file: &Path) -> anyhow::Result<()> {
    if let Err(trouble) = sockets::ask(&home.folder, &Request::Store) {
        remark(format_args!("warning: {trouble:#}; the backup holds what was last stored"));
    }
    store::back_up(&home.folder, file)?;
    say(format_args!("The world in {} is backed up in {}", home.folder.display(), file.display()));
    Ok(())
}

pub fn restore(home: &Home, file: &Path) -> anyhow::Result<()> {
    let content = home.content()?;
    let replaced = store::restore(&home.folder, file, &content)?;
    if content.settings.cluster.is_on() {
        let (mut store, mut world) = Store::open(&home.folder, content, 0)?;
        membership::mark_restored(&mut world);
        store.checkpoint_now(&mut world).wait()?;
    }
    say(format_args!("The world in {} is restored from {}", home.folder.display(), file.display()));
    if let Some(old) = replaced {
        say(format_args!("The world that it replaced is kept in {}", old.display()));
    }
    Ok(())
}

pub fn export_map(home: &Home, folder: &Path) -> anyhow::Result<()> {
    say(liegeward_uo::export_map(&home.shard.load(None)?.terrain, folder)?);
    Ok(())
}

/// Without the clilocs: a UO client would show its own words for a copy that kept one.
pub fn print_messages() {
    for definition in built_in_definitions() {
        say(MessageDefinition { cliloc: None, ..definition }.to_string().trim_end());
    }
    for (_, text) in built_in_files().filter(|(path, _)| path.ends_with(".ftl")) {
        text.lines().filter(|line| !line.trim_start().starts_with(".cliloc")).for_each(say);
    }
}
