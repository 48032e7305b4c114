//! The jobs that write files: `init`, `backup`, `restore` and `export-map`.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::Path,
};

use anyhow::Context;
use liegeward::{
    Home,
    server::sockets::{self, Request},
    shard::{SETTINGS_FILE, built_in_files},
};
use liegeward_core::{content::Settings, store};

use super::{remark, say};

const PREFACE: &str = "\
# The settings of this world. docs/settings.md in Liegeward's source explains each one.
# A key that is left out keeps its default. Scripts can read any tables of your own.
";

pub fn init(home: &Home, copies: &[String]) -> anyhow::Result<()> {
    let mut files = vec![(SETTINGS_FILE.to_owned(), format!("{PREFACE}\n{}", toml::to_string(&Settings::default())?))];
    for wanted in copies {
        let before = files.len();
        files.extend(built_in_files().filter(|(path, _)| Path::new(path).starts_with(wanted)));
        anyhow::ensure!(
            files.len() > before,
            "nothing built in has the path {wanted}; each starts with scripts or templates"
        );
    }
    for (path, text) in files {
        let path = home.folder.join(path);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| File::create_new(&path));
        match made.with_context(|| format!("cannot make a folder for {}", path.display()))? {
            Err(refusal) if refusal.kind() == ErrorKind::AlreadyExists => say(format_args!("Kept {}", path.display())),
            file => {
                let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
                written.with_context(|| format!("cannot write {}", path.display()))?;
                say(format_args!("Wrote {}", path.display()));
            }
        }
    }
    Ok(())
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
    let replaced = store::restore(&home.folder, file, &home.content()?)?;
    say(format_args!("The world in {} is restored from {}", home.folder.display(), file.display()));
    replaced.inspect(|old| say(format_args!("The world that it replaced is kept in {}", old.display())));
    Ok(())
}

pub fn export_map(home: &Home, folder: &Path) -> anyhow::Result<()> {
    say(liegeward_uo::export_map(&home.shard.load(None)?.terrain, folder)?);
    Ok(())
}
